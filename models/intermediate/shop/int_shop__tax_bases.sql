{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['shop', 'order_id', 'lowest', 'highest'],
    meta={'follows': {'order_id': {
        'opencart.order_total': 'order_id',
        'opencart.order_product': 'order_id',
        'int_shop__line_discounts': 'order_id',
    }}}
) }}

{% set shipping_percent = '100 * (orders.tax - lower_end.tax_of_lines) / nullif(orders.shipping, 0)' -%}

with discounts as (
    select
        shop,
        order_id,
        order_line_id,
        sum(discount_stored) as amount,
        sum(case when rule_key is null then discount_stored else 0 end) as by_extensions,
        sum(case when is_estimated then abs(discount_stored) else 0 end) as estimated
    from {{ ref('int_shop__line_discounts') }}
    where {{ starloom.changed() }}
    group by shop, order_id, order_line_id
),

taxed_lines as (
    select
        sold.shop,
        sold.order_id,
        sold.order_line_id,
        sold.net_stored,
        {{ starloom.tax_percent('sold') }} as tax_percent
    from {{ ref('stg_opencart__order_lines') }} as sold
    where sold.tax_stored != 0 and sold.net_stored != 0 and {{ starloom.changed() }}
    {{ starloom.compute_once() }}
),

line_groups as (
    select
        taxed_lines.shop,
        taxed_lines.order_id,
        taxed_lines.tax_percent,
        sum(taxed_lines.net_stored + coalesce(discounts.amount, 0)) as net,
        coalesce(sum(discounts.by_extensions), 0) as by_extensions
    from taxed_lines
    left join discounts on taxed_lines.shop = discounts.shop and taxed_lines.order_line_id = discounts.order_line_id
    where taxed_lines.tax_percent > 0
    group by taxed_lines.shop, taxed_lines.order_id, taxed_lines.tax_percent
),

orders as (
    select
        shop,
        order_id,
        sum(case when part = 'shipping' then amount_stored else 0 end) as shipping,
        sum(case when part = 'other' then amount_stored else 0 end) as fees,
        sum(case when part = 'other' then abs(amount_stored) else 0 end) as fees_size,
        sum(case when part = 'tax' then amount_stored else 0 end) as tax
    from {{ ref('stg_opencart__order_totals') }}
    where part in ('shipping', 'other', 'tax') and {{ starloom.changed() }}
    group by shop, order_id
    having count(case when part = 'tax' then 1 end) > 0
),

order_discounts as (
    select
        shop,
        order_id,
        sum(case when order_line_id is null then amount else 0 end) as on_shipping,
        sum(estimated) as estimated
    from discounts
    group by shop, order_id
),

-- Each order also has a group of no lines, whose percentage is NULL.
running as (
    select
        *,
        sum(net) over (partition by shop, order_id order by coalesce(tax_percent, 0)) as net_so_far,
        sum(by_extensions) over (partition by shop, order_id order by coalesce(tax_percent, 0)) as extensions_so_far,
        sum(cast(net as double) * coalesce(tax_percent, 0) / 100) over (partition by shop, order_id) as tax_of_lines
    from (
        select * from line_groups
        union all
        select
            shop,
            order_id,
            null as tax_percent,
            0 as net,
            0 as by_extensions
        from orders
    ) as all_groups
)

select
    orders.shop,
    orders.order_id,
    lower_end.tax_percent as lowest,
    upper_end.tax_percent as highest,
    {{ starloom.as_amount('upper_end.net_so_far - lower_end.net_so_far + lower_end.net') }} as lines_stored,
    {{ starloom.as_amount('upper_end.extensions_so_far - lower_end.extensions_so_far + lower_end.by_extensions') }}
        as extensions_stored,
    {{ starloom.as_amount('orders.shipping + coalesce(order_discounts.on_shipping, 0)') }} as shipping_stored,
    {{ starloom.as_amount('orders.fees') }} as fees_stored,
    {{ starloom.as_amount('orders.fees_size + coalesce(order_discounts.estimated, 0)') }} as leeway_stored,
    -- The tax that the lines do not account for is that of the shipping, where nothing else can explain it. An
    -- imported order can have tax on none of its lines, which then shows nothing.
    case
        when lower_end.tax_percent = upper_end.tax_percent then lower_end.tax_percent
        when
            lower_end.tax_percent is null and orders.fees_size = 0 and coalesce(order_discounts.estimated, 0) = 0
            and lower_end.tax_of_lines > 0 and {{ shipping_percent }} between 0.1 and 100
            then cast(round({{ shipping_percent }}, 1) as decimal(12, 4))
    end as own_rate
from running as lower_end
inner join running as upper_end
    on
        lower_end.shop = upper_end.shop and lower_end.order_id = upper_end.order_id
        and coalesce(lower_end.tax_percent, 0) <= coalesce(upper_end.tax_percent, 0)
inner join orders on lower_end.shop = orders.shop and lower_end.order_id = orders.order_id
left join order_discounts on orders.shop = order_discounts.shop and orders.order_id = order_discounts.order_id
where lower_end.tax_percent is not null or upper_end.tax_percent is null
