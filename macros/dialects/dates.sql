{% macro add_days(day, days) -%}
    {{ return(adapter.dispatch('add_days', 'starloom')(day, days)) }}
{%- endmacro %}

{% macro default__add_days(day, days) -%}
    date_add('day', {{ days }}, {{ day }})
{%- endmacro %}

{% macro duckdb__add_days(day, days) -%}
    ({{ day }} + cast({{ days }} as integer))
{%- endmacro %}

{% macro mariadb__add_days(day, days) -%}
    date_add({{ day }}, interval ({{ days }}) day)
{%- endmacro %}


{% macro month_of(moment) -%}
    {{ starloom.add_days('cast(' ~ moment ~ ' as date)', '1 - extract(day from ' ~ moment ~ ')') }}
{%- endmacro %}


{% macro quarter_of(day) -%}
    {{ starloom.month_of(starloom.add_days(starloom.month_of(day), '-28 * mod(extract(month from ' ~ day ~ ') - 1, 3)')) }}
{%- endmacro %}


{# A day or a time, moved into the years 1970 to 2999. MySQL refuses arithmetic at the ends of its calendar. #}
{% macro clamp_date(moment, type='date') -%}
    {%- set time = ' 00:00:00' if type == 'timestamp' else '' -%}
    least(greatest({{ moment }}, {{ type }} '1970-01-01{{ time }}'), {{ type }} '2999-01-01{{ time }}')
{%- endmacro %}


{# A query of the whole numbers from 0 to 8^digits - 1, in a column n. #}
{% macro numbers(digits) -%}
    select {% for place in range(digits) %}{{ ' + ' if not loop.first }}d{{ place }}.n * {{ 8 ** place }}{% endfor %} as n
    from {% for place in range(digits) -%}
        {{ ' cross join ' if not loop.first }}(
            {%- for n in range(8) %}{{ ' union all ' if not loop.first }}select {{ n }} as n{% endfor -%}
        ) as d{{ place }}
    {%- endfor %}
{%- endmacro %}


{# A query of every day from 2000 into 2089, in a column date_day. #}
{% macro calendar() -%}
    select {{ starloom.add_days("date '2000-01-01'", 'day_numbers.n') }} as date_day
    from ({{ starloom.numbers(5) }}) as day_numbers
{%- endmacro %}


{# The day of the week, from 1 for Monday to 7 for Sunday. #}
{% macro weekday(day) -%}
    {{ return(adapter.dispatch('weekday', 'starloom')(day)) }}
{%- endmacro %}

{% macro default__weekday(day) %}day_of_week({{ day }}){% endmacro %}

{% macro duckdb__weekday(day) %}isodow({{ day }}){% endmacro %}

{% macro mariadb__weekday(day) %}(weekday({{ day }}) + 1){% endmacro %}


{% macro utc_now() -%}
    {{ return(adapter.dispatch('utc_now', 'starloom')()) }}
{%- endmacro %}

{% macro default__utc_now() -%}
    cast(current_timestamp at time zone 'UTC' as timestamp)
{%- endmacro %}

{% macro mariadb__utc_now() -%}
    utc_timestamp()
{%- endmacro %}
