{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['shop', 'order_total_id', 'order_line_id'],
    meta={'follows': {
        'order_id': {
            'opencart.order': 'order_id',
            'opencart.order_total': 'order_id',
            'opencart.order_product': 'order_id',
            'int_shop__order_details': 'order_id',
        },
        'rule_key': {'int_shop__discount_rules': 'rule_key'},
    }}
) }}

{% set rules = ref('int_shop__discount_rules') -%}
{% set version = 'shop, order_total_id, coupon_id, valid_from' -%}

with discounts as (
    select * from {{ ref('stg_opencart__order_totals') }}
    where part = 'discount' and amount_stored != 0 and {{ starloom.changed() }}
),

order_lines as (
    select
        discounts.shop,
        discounts.order_id,
        discounts.order_total_id,
        discounts.rule_key,
        -discounts.amount_stored as amount,
        coalesce(details.shipping_stored, 0) as shipping,
        orders.ordered_at,
        sold.order_line_id,
        sold.product_id,
        coalesce(sold.net_stored, 0) as net
    from discounts
    inner join {{ ref('stg_opencart__orders') }} as orders
        on discounts.shop = orders.shop and discounts.order_id = orders.order_id
    inner join {{ ref('int_shop__order_details') }} as details
        on discounts.shop = details.shop and discounts.order_id = details.order_id
    inner join {{ ref('stg_opencart__order_lines') }} as sold
        on discounts.shop = sold.shop and discounts.order_id = sold.order_id
    where details.magnitude_stored is not null
),

-- The lines that each known definition covers. The last resort, with no definition, covers them all.
covered as (
    {% for condition in ('rules.product_id is null', 'order_lines.product_id = rules.product_id') -%}
        select
            order_lines.*,
            rules.coupon_id,
            rules.valid_from,
            rules.valid_to,
            rules.kind,
            rules.discount,
            case when rules.has_free_shipping then order_lines.shipping else 0 end as free_shipping
        from order_lines
        inner join {{ rules }} as rules
            on order_lines.shop = rules.shop and order_lines.rule_key = rules.rule_key and {{ condition }}
        union all
    {% endfor -%}
    select
        *,
        {% for column in ('coupon_id', 'valid_from', 'valid_to', 'kind', 'discount') -%}
            null as {{ column }},
        {% endfor -%}
        0 as free_shipping
    from order_lines
),

valued as (
    select
        *,
        sum(net) over (partition by {{ version }}) as covered_net,
        sum(abs(net)) over (partition by {{ version }}) as covered_size
    from covered
),

-- Of the definitions that give the order's amount, the one of the order's time wins, and then the nearest.
fitting as (
    select
        *,
        dense_rank() over (
            partition by shop, order_total_id
            order by
                case when kind is null then 3 when valid_to <= ordered_at then 2 else 1 end asc,
                case when valid_to <= ordered_at then valid_from end desc,
                valid_from asc,
                coupon_id asc
        ) as preference,
        {{ starloom.as_amount(
            'case when kind is null then greatest(least(amount - covered_net, shipping), 0) else free_shipping end'
        ) }} as off_shipping,
        -- Lines share by value, or equally where they are free or all but cancel out.
        case when 1000 * abs(covered_net) > covered_size then net else 1 end as weight
    from valued
    where kind is null or 0.01 > abs(amount - free_shipping - case kind
        when 'percentage' then cast(covered_net as double) * discount / 100
        when 'fixed' then least(discount, covered_net)
        else least(amount, covered_net)
    end)
),

running as (
    select
        *,
        cast(amount - off_shipping as decimal(19, 4)) as off_lines,
        sum(weight) over (partition by shop, order_total_id order by order_line_id) as so_far,
        sum(weight) over (partition by shop, order_total_id) as whole
    from fitting
    where preference = 1
)

-- A share is the difference of two rounded running shares, so that the shares add up exactly.
select
    shop,
    order_id,
    order_total_id,
    rule_key,
    order_line_id,
    kind is null as is_estimated,
    {{ starloom.share('off_lines', '(so_far - weight)', 'whole') }}
    - {{ starloom.share('off_lines', 'so_far', 'whole') }} as discount_stored
from running
union all
select distinct
    shop,
    order_id,
    order_total_id,
    rule_key,
    null as order_line_id,
    kind is null as is_estimated,
    -off_shipping as discount_stored
from running
where off_shipping != 0
