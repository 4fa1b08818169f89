{# The cost of that many units in the reporting currency, by rows of int_shop__unit_costs and int_shop__conversions. #}
{% macro line_cost(costs, quantity, rates) -%}
    {%- set amount = starloom.as_amount('cast(' ~ costs ~ '.unit_cost as decimal(19, 4)) * ' ~ quantity) -%}
    {%- set multiplier, divisor = rates ~ '.multiplier', rates ~ '.divisor' -%}
    {{ starloom.as_amount(
        'case when ' ~ multiplier ~ ' = ' ~ divisor ~ ' then ' ~ amount
        ~ ' when not ' ~ starloom.overflows('abs(cast(' ~ amount ~ ' as double))', multiplier, divisor)
        ~ ' then ' ~ starloom.convert(amount, multiplier, divisor) ~ ' end'
    ) }}
{%- endmacro %}


{#
    The currency that a code or a sign stands for, where `usual` is that of amounts with none. A sign that several
    currencies share, such as kr, is `usual` unless that has another sign. It then stays as it is, and has no rate.
#}
{% macro currency_written_as(text, usual) -%}
    {%- set written = 'upper(trim(' ~ text ~ '))' -%}
    case
        when coalesce({{ written }}, '') = '' then {{ usual }}
        when {{ written }} in ('€', 'EURO') then 'EUR'
        when {{ written }} = '£' then 'GBP'
        when {{ written }} = '$' and {{ usual }} not in (
            'ARS', 'AUD', 'CAD', 'CLP', 'COP', 'DOP', 'HKD', 'JMD', 'MXN', 'NZD', 'SGD', 'TTD', 'TWD', 'UYU'
        ) then 'USD'
        when
            {{ starloom.replace_pattern(written, '^[A-Z]{3}$', '') }} = ''
            and {{ written }} not in ('DIN', 'KSH', 'LEI', 'RMB', 'SFR')
            then {{ written }}
        when {{ usual }} in ('CZK', 'EUR', 'GBP', 'USD') or ({{ usual }} = 'PLN' and {{ written }} != 'ZŁ')
            then {{ written }}
        else {{ usual }}
    end
{%- endmacro %}
