{# A decimal quotient, rounded half away from zero to `places`. The divisor is not 0. A `rate` multiplies the dividend. #}
{% macro divide(dividend, divisor, places=4, rate=none) -%}
    {%- set product = dividend ~ (' * ' ~ rate if rate else '') -%}
    {%- set estimate = 'cast(' ~ dividend ~ ' as double)' ~ (' * ' ~ starloom.rate_as_double(rate) if rate else '') -%}
    cast({{ adapter.dispatch('divide', 'starloom')(product, divisor, places, estimate) }} as decimal({{ 20 + places }}, {{ places }}))
{%- endmacro %}

{% macro default__divide(dividend, divisor, places, estimate) -%}
    cast(cast({{ dividend }} as decimal(30, 8)) as decimal(34, 12)) / cast({{ divisor }} as decimal(26, 12))
{%- endmacro %}

{#
    DuckDB divides decimals as floats, so the exact way is to divide whole numbers, which takes 25 times as long.
    The float's error can change the rounding only near a half, or in a vast amount. So only those go the exact way.
#}
{% macro duckdb__divide(dividend, divisor, places, estimate) -%}
    {%- set scaled = '(' ~ estimate ~ ' / cast(' ~ divisor ~ ' as double) * 1e' ~ places ~ ')' -%}
    {%- set margin = '0.002 + 1e' ~ (places - 8) ~ ' / abs(cast(' ~ divisor ~ ' as double))' -%}
    case
        when abs({{ scaled }}) < 1e12 and abs({{ scaled }} - round({{ scaled }})) < 0.5 - ({{ margin }})
            then cast(round({{ scaled }}) as bigint) * 0.{{ '0' * (places - 1) }}1
        else round(cast(
            cast(cast({{ dividend }} as decimal(30, 8)) * {{ 10 ** 8 }} as hugeint) * {{ 10 ** (places + 5) }}
            // cast(cast({{ divisor }} as decimal(26, 12)) * {{ 10 ** 12 }} as hugeint)
            as decimal(38, 0)
        ) * 0.{{ '0' * places }}1, {{ places }})
    end
{%- endmacro %}


{# A rate of up to 16 places as a double. DuckDB converts a decimal of over 18 digits 15 times as slowly as a narrow one. #}
{% macro rate_as_double(rate) -%}
    case when {{ rate }} < 100 then cast(cast({{ rate }} as decimal(18, 16)) as double) else cast({{ rate }} as double) end
{%- endmacro %}


{# A source's amount as a decimal(18, 4), whatever its column is. NULL from 100,000,000,000,000 on. #}
{% macro as_amount(value) -%}
    {{ return(adapter.dispatch('as_amount', 'starloom')(value)) }}
{%- endmacro %}

{% macro default__as_amount(value) -%}
    try_cast({{ value }} as decimal(18, 4))
{%- endmacro %}

{% macro mariadb__as_amount(value) -%}
    case when abs({{ value }}) <= 99999999999999.9999 then cast({{ value }} as decimal(18, 4)) end
{%- endmacro %}


{# The share of an amount that `part` is of `whole`. Past what divide() holds, the ratio is rounded to 14 places first. #}
{% macro share(amount, part, whole) -%}
    case
        when abs({{ amount }} * {{ part }}) < 1e20 then {{ starloom.divide(amount ~ ' * ' ~ part, whole) }}
        else cast(
            {{ amount }} * cast(cast({{ part }} as double) / cast({{ whole }} as double) as decimal(18, 14))
            as decimal(24, 4)
        )
    end
{%- endmacro %}
