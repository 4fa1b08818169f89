{# Conditions for values that no shop can mean. None of them is a guess at an outlier. #}

{#
    Whether an amount equals the maximum of OpenCart's column, which MySQL stores when a barcode is typed into a price,
    or overflows a decimal(18, 4).
#}
{% macro is_impossible_amount(amount) -%}
    ({{ amount }} is not null and coalesce(abs({{ starloom.as_amount(amount) }}) = 99999999999.9999, true))
{%- endmacro %}


{% macro is_impossible_quantity(quantity) -%}
    coalesce({{ quantity }} not between -2147483646 and 2147483646, false)
{%- endmacro %}


{% macro is_impossible_currency_value(value) -%}
    coalesce(cast({{ value }} as double) not between 0 and 1e10 or {{ value }} = 9999999.99999999, false)
{%- endmacro %}


{#
    What makes an order impossible: `date`, `currency value` or `amount`, or else NULL. `orders` has order_date,
    magnitude_stored and applied_currency_value. `rates` is its row of int_shop__conversions.
#}
{% macro invalid_reason(orders, rates, first_impossible_day) -%}
    {%- set size = 'cast(' ~ orders ~ '.magnitude_stored as double)' -%}
    {%- set value = 'cast(' ~ orders ~ '.applied_currency_value as double)' -%}
    case
        when {{ orders }}.order_date < date '1971-01-01' or {{ orders }}.order_date >= {{ first_impossible_day }}
            then 'date'
        when {{ starloom.is_impossible_currency_value(orders ~ '.applied_currency_value') }} then 'currency value'
        when
            {{ orders }}.magnitude_stored is null
            or {{ starloom.overflows(size, value, 1) }}
            or {{ starloom.overflows(size, value ~ ' * ' ~ rates ~ '.eur_multiplier', rates ~ '.eur_divisor') }}
            or {{ starloom.overflows(size, value ~ ' * ' ~ starloom.rate_as_double(rates ~ '.multiplier'), rates ~ '.divisor') }}
            then 'amount'
    end
{%- endmacro %}


{# Whether an amount of that size, as a double, would overflow on its way through convert(). #}
{% macro overflows(size, multiplier, divisor) -%}
    coalesce(
        {{ multiplier }} >= 1e13 or {{ size }} * {{ multiplier }} >= 1e17
        or {{ size }} * {{ multiplier }} / cast({{ divisor }} as double) >= 1e14,
        false
    )
{%- endmacro %}


{# Whether that many units for one euro can be a currency's rate. #}
{% macro is_usable_rate(units_per_eur) -%}
    coalesce({{ units_per_eur }} between 0.000000001 and 99999999, false)
{%- endmacro %}
