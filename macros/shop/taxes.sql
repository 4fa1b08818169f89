{#
    An order line's tax as a percentage of its price, with the fewest places that give that tax: 0.1667 on 0.8333 is 20.
    A fixed tax is in it. NULL for a line that is free.
#}
{% macro tax_percent(line) -%}
    {%- set net, tax = 'cast(' ~ line ~ '.net_stored as double)', 'cast(' ~ line ~ '.tax_stored as double)' -%}
    {%- set percent = '100 * ' ~ tax ~ ' / nullif(' ~ net ~ ', 0)' -%}
    cast(case
        {% for places in range(3) -%}
            when abs({{ percent }}) < 1e6
                and abs({{ tax }} - {{ net }} * round({{ percent }}, {{ places }}) / 100) <= 0.00006 * abs({{ line }}.quantity)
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
        when position('%' in {{ name }}) > 0 and {{ starloom.replace_pattern(number, '^[0-9]{1,3}([.][0-9]{1,4})?$', '!') }} = '!'
            then cast({{ number }} as decimal(12, 4))
    end
{%- endmacro %}


{#
    A query of each sum that a percentage tax can have been charged on, as `base`. It is a run of an order's lines by
    their tax_percent(), from `lowest` to `highest`, or no lines; with or without the shipping, and the fees.
    `own_rate` is the rate that the order itself shows for it, if it shows one.

    `groups` has the `net` of each order and `percent`, and `orders` has `shipping`, `fees` and `shipping_percent`.
#}
{% macro possible_tax_bases(groups, orders) -%}
    select
        runs.shop,
        runs.order_id,
        runs.lowest,
        runs.highest,
        extras.n as extras,
        case
            when runs.lowest = runs.highest then runs.lowest
            when runs.lowest is null and extras.n = 1 then orders.shipping_percent
        end as own_rate,
        runs.net + mod(extras.n, 2) * orders.shipping + case when extras.n >= 2 then orders.fees else 0 end as base,
        orders.leeway
    from (
        select
            lower_end.shop,
            lower_end.order_id,
            lower_end.percent as lowest,
            upper_end.percent as highest,
            upper_end.net_so_far - lower_end.net_so_far + lower_end.net as net
        from {{ groups }} as lower_end
        inner join {{ groups }} as upper_end
            on
                lower_end.shop = upper_end.shop and lower_end.order_id = upper_end.order_id
                and lower_end.percent <= upper_end.percent
        union all
        select shop, order_id, null as lowest, null as highest, 0 as net from {{ orders }}
    ) as runs
    inner join {{ orders }} as orders on runs.shop = orders.shop and runs.order_id = orders.order_id
    cross join (select 0 as n union all select 1 union all select 2 union all select 3) as extras
    where (extras.n < 2 or orders.fees != 0) and (mod(extras.n, 2) = 0 or orders.shipping != 0)
{%- endmacro %}
