{# The days whose orders the rate of a day can price, as a list of SQL expressions: that day and the seven after. #}
{% macro days_served_by(rate_date) %}
    {% set days = [] %}
    {% for age in range(8) %}
        {% do days.append(starloom.add_days(rate_date, age)) %}
    {% endfor %}
    {{ return(days) }}
{% endmacro %}


{# An amount in the catalogue's unit, in EUR at the conversion of a row of int_shop__orders. #}
{% macro in_eur(amount, orders='orders') -%}
    {{ starloom.divide(
        'cast(' ~ amount ~ ' as decimal(19, 4)) * ' ~ orders ~ '.eur_multiplier', orders ~ '.eur_divisor'
    ) }}
{%- endmacro %}
