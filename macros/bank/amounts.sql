{# An amount as it can be paid: rounded to its currency's smallest unit, by ISO 4217. #}
{% macro payable(amount, currency) -%}
    {%- set currencies_by_places = {
        0: 'BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX VND VUV XAF XOF XPF',
        3: 'BHD IQD JOD KWD LYD OMR TND',
    } -%}
    case
        {% for places, codes in currencies_by_places.items() -%}
            when {{ currency }} in ('{{ codes.split() | join("', '") }}')
                then cast(round({{ amount }}, {{ places }}) as decimal(28, 4))
        {% endfor -%}
        else cast(round({{ amount }}, 2) as decimal(28, 4))
    end
{%- endmacro %}


{# An amount and its currency as a problem shows them, such as 99.00 EUR. #}
{% macro money_text(amount, currency) -%}
    concat_ws(' ', {{ starloom.as_text('cast(' ~ amount ~ ' as decimal(30, 2))') }}, {{ currency }})
{%- endmacro %}


{#
    What a payment that names several orders gives to one of them, which lacks `open`. The amounts settle it where the
    payment is what all its orders lack together, or what exactly one of them lacks. Otherwise it is NULL.
#}
{% macro share_of_payment(open) -%}
    {%- set same_payment = 'over (partition by transaction_key, remittance_number)' -%}
    case
        when {{ open }} <= 0 then null
        when sum(case when {{ open }} > 0 then {{ open }} end) {{ same_payment }} = amount then {{ open }}
        when {{ open }} = amount and count(case when {{ open }} = amount then 1 end) {{ same_payment }} = 1 then {{ open }}
    end
{%- endmacro %}
