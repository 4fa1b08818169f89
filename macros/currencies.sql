{# The decimal places of a currency's smallest unit, by ISO 4217. #}
{% macro currency_places(currency) -%}
    {%- set currencies_by_places = {
        0: 'BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX VND VUV XAF XOF XPF',
        3: 'BHD IQD JOD KWD LYD OMR TND',
    } -%}
    case
        {% for places, codes in currencies_by_places.items() -%}
            when {{ currency }} in ('{{ codes.split() | join("', '") }}') then {{ places }}
        {% endfor -%}
        else 2
    end
{%- endmacro %}


{#
    An amount of up to 12 places, rounded half away from zero to the 0 to 4 places that a column gives. DuckDB's round()
    takes no column. The first case is the usual one, and is 30 times as fast there for fitting 18 digits.
#}
{% macro round_to(amount, places) -%}
    case
        when {{ places }} = 2 and abs({{ amount }}) < 1000000
            then cast(round(cast({{ amount }} as decimal(18, 12)), 2) as decimal(24, 4))
        {% for each in range(5) -%}
            when {{ places }} = {{ each }} then cast(round({{ amount }}, {{ each }}) as decimal(24, 4))
        {% endfor -%}
    end
{%- endmacro %}
