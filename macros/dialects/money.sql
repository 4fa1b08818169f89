{# A decimal quotient, rounded half away from zero to `places`. The divisor is not 0. #}
{% macro divide(dividend, divisor, places=4) -%}
    cast({{ adapter.dispatch('divide', 'starloom')(
        'cast(' ~ dividend ~ ' as decimal(30, 8))', 'cast(' ~ divisor ~ ' as decimal(26, 12))', places
    ) }} as decimal({{ 20 + places }}, {{ places }}))
{%- endmacro %}

{% macro default__divide(dividend, divisor, places) -%}
    cast({{ dividend }} as decimal(34, 12)) / {{ divisor }}
{%- endmacro %}

{# DuckDB divides decimals as floats, so this divides whole numbers, to one more place for the cast to round. #}
{% macro duckdb__divide(dividend, divisor, places) -%}
    cast(
        cast({{ dividend }} * {{ 10 ** 8 }} as hugeint) * {{ 10 ** (places + 5) }}
        // cast({{ divisor }} * {{ 10 ** 12 }} as hugeint)
        as decimal(38, 0)
    ) * 0.{{ '0' * places }}1
{%- endmacro %}
