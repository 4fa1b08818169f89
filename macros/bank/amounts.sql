{# An amount as it can be paid: rounded to its currency's smallest unit, by ISO 4217. #}
{% macro payable(amount, currency) -%}
    {{ starloom.round_to(amount, starloom.currency_places(currency)) }}
{%- endmacro %}


{# An amount and its currency as a problem shows them, such as 99.00 EUR. #}
{% macro money_text(amount, currency) -%}
    concat_ws(' ', {{ starloom.as_text('cast(' ~ amount ~ ' as decimal(30, 2))') }}, {{ currency }})
{%- endmacro %}


{# A payment as a problem names it, such as 99.00 EUR on 2025-06-02. #}
{% macro payment_text(amount, currency, day) -%}
    concat_ws(' on ', {{ starloom.money_text(amount, currency) }}, {{ starloom.as_text(day) }})
{%- endmacro %}
