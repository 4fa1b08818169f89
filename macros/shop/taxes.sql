{#
    An order line's tax as a percentage of its price, with the fewest places that give that tax: 0.1667 on 0.8333 is 20.
    A fixed tax is in it. NULL for a line that is free.
#}
{% macro tax_percent(line) -%}
    {%- set net, tax = 'cast(' ~ line ~ '.net_stored as double)', 'cast(' ~ line ~ '.tax_stored as double)' -%}
    {%- set percent = '100 * ' ~ tax ~ ' / nullif(' ~ net ~ ', 0)' -%}
    cast(case
        {% for places in range(3) -%}
            when
                abs({{ percent }}) < 1e6 and abs({{ tax }} - {{ net }} * round({{ percent }}, {{ places }}) / 100)
                <= 0.00006 * abs({{ line }}.quantity)
                then round({{ percent }}, {{ places }})
        {% endfor -%}
        when abs({{ percent }}) < 1e6 then round({{ percent }}, 3)
    end as decimal(12, 4))
{%- endmacro %}


{# The percentage that a name such as "VAT (20%)" or "TVA 5,5 %" states, or NULL. #}
{% macro percentage_in(name) -%}
    {%- set before_sign = starloom.replace_pattern("replace(" ~ name ~ ", ',', '.')", ' *%.*$', '') -%}
    {%- set number = starloom.replace_pattern(starloom.replace_pattern(before_sign, '^.*[^0-9.]', ''), '^[.]+', '') -%}
    case
        when
            position('%' in {{ name }}) > 0
            and {{ starloom.replace_pattern(number, '^[0-9]{1,3}([.][0-9]{1,4})?$', '!') }} = '!'
            then cast({{ number }} as decimal(12, 4))
    end
{%- endmacro %}


{#
    The share of an amount that is due to the weights so far. Most are none or all, and are spared the division.
    Where the weights come to 0, the row that meets `is_last` takes it all.
#}
{% macro running_share(amount, so_far, whole, is_last='false') -%}
    {%- set weight = 'cast(' ~ so_far ~ ' as decimal(19, 4))' -%}
    case
        when {{ amount }} is null or ({{ so_far }} = {{ whole }} and ({{ whole }} != 0 or {{ is_last }}))
            then {{ amount }}
        when {{ so_far }} = 0 or {{ whole }} = 0 then 0
        else {{ starloom.share(amount, weight, whole) }}
    end
{%- endmacro %}
