{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['shop', 'return_id', 'order_line_id'],
    meta={'follows': {'order_id': {
        'int_shop__returns': 'coalesce(order_id, 0)',
        'opencart.order_product': 'order_id',
        'int_shop__line_discounts': 'order_id',
        'int_shop__order_tax_rates': 'order_id',
    }}}
) }}

with returned as (
    select * from {{ ref('int_shop__returns') }}
    where is_complete and quantity > 0 and not has_impossible_quantity and {{ starloom.changed() }}
),

orders as (
    select distinct
        shop,
        order_id
    from returned
),

order_lines as (
    select
        sold.*,
        {{ starloom.tax_percent('sold') }} as tax_percent,
        case
            when sold.product_id != 0 then {{ starloom.as_text('sold.product_id') }}
            else concat('model ', lower(sold.model))
        end as product
    from {{ ref('stg_opencart__order_lines') }} as sold
    inner join orders on sold.shop = orders.shop and sold.order_id = orders.order_id
    where sold.quantity > 0 and not sold.is_impossible
),

discounts as (
    select
        shop,
        order_line_id,
        sum(discount_stored) as amount,
        sum(case when rule_key is null then discount_stored else 0 end) as by_extensions
    from {{ ref('int_shop__line_discounts') }}
    where {{ starloom.changed() }}
    group by shop, order_line_id
),

taxes as (
    select * from {{ ref('int_shop__order_tax_rates') }}
    where {{ starloom.changed() }}
),

line_taxes as (
    select
        order_lines.shop,
        order_lines.order_line_id,
        sum(case when order_lines.tax_percent between taxes.lowest and taxes.highest then taxes.rate end) as rate,
        sum(case when taxes.is_fixed then taxes.amount_stored else 0 end) as order_fixed_tax,
        count(case when taxes.rate is null and not taxes.is_fixed then 1 end) as unknown_rates,
        count(case when taxes.is_before_extensions then 1 end) > 0 as is_before_extensions
    from order_lines
    inner join taxes on order_lines.shop = taxes.shop and order_lines.order_id = taxes.order_id
    group by order_lines.shop, order_lines.order_line_id
),

discounted as (
    select
        order_lines.*,
        cast(order_lines.net_stored + coalesce(discounts.amount, 0) as decimal(19, 4)) as net,
        cast(
            order_lines.net_stored + coalesce(discounts.amount, 0)
            - coalesce(case when line_taxes.is_before_extensions then discounts.by_extensions end, 0) as decimal(19, 4)
        ) as base,
        coalesce(line_taxes.rate, 0) as rate,
        coalesce(line_taxes.order_fixed_tax, 0) as order_fixed_tax,
        line_taxes.unknown_rates,
        greatest(order_lines.tax_stored - order_lines.net_stored * (coalesce(line_taxes.rate, 0) / 1e2), 0)
            as fixed_tax,
        sum(order_lines.quantity) over (
            partition by order_lines.shop, order_lines.order_id, order_lines.product order by order_lines.order_line_id
        ) as last_unit
    from order_lines
    left join discounts on order_lines.shop = discounts.shop and order_lines.order_line_id = discounts.order_line_id
    left join line_taxes on order_lines.shop = line_taxes.shop and order_lines.order_line_id = line_taxes.order_line_id
),

with_order_sums as (
    select
        *,
        sum(fixed_tax) over (partition by shop, order_id) as fixed_tax_of_lines
    from discounted
),

-- A discount lowers percentages and no fixed tax. OpenCart 4.1.0.4 charges less of a fixed tax than its lines show.
taxed as (
    select
        *,
        {{ starloom.as_amount('''case
            when unknown_rates > 0 then coalesce(tax_stored * cast(base as double) / nullif(net_stored, 0), tax_stored)
            else cast(base as double) * rate / 100
                + coalesce(fixed_tax * least(order_fixed_tax / nullif(fixed_tax_of_lines, 0), 1), 0)
        end''') }} as tax
    from with_order_sums
),

-- A return names a product or only a model, and no line. It takes the units that earlier returns have left.
units as (
    select
        returned.shop,
        returned.order_id,
        returned.return_id,
        returned.quantity,
        returned.is_refunded,
        returned.completed_on,
        min(order_lines.product) as product,
        sum(returned.quantity) over (
            partition by returned.shop, returned.order_id, min(order_lines.product)
            order by coalesce(returned.completed_on, date '1970-01-01'), returned.return_id
        ) as last_unit
    from returned
    inner join order_lines on returned.shop = order_lines.shop and returned.order_id = order_lines.order_id
    where
        coalesce(
            returned.product_id = nullif(order_lines.product_id, 0), lower(returned.model) = lower(order_lines.model)
        )
    group by
        returned.shop, returned.order_id, returned.return_id, returned.quantity, returned.is_refunded,
        returned.completed_on
),

matched as (
    select
        taxed.*,
        units.return_id,
        units.is_refunded,
        units.completed_on,
        taxed.quantity as units_sold,
        greatest(units.last_unit - units.quantity - taxed.last_unit + taxed.quantity, 0) as units_before,
        least(units.last_unit - taxed.last_unit, 0) + taxed.quantity as units_after
    from units
    inner join taxed on units.shop = taxed.shop and units.order_id = taxed.order_id and units.product = taxed.product
)

select
    shop,
    order_id,
    return_id,
    order_line_id,
    cast(units_after - units_before as decimal(10, 0)) as quantity,
    is_refunded,
    case when is_refunded then completed_on end as refund_date,
    {% for amount in ('net', 'base', 'tax') -%}
        {{ starloom.share(amount, 'cast(units_after as decimal(10, 0))', 'units_sold') }}
        - {{ starloom.share(amount, 'cast(units_before as decimal(10, 0))', 'units_sold') }} as {{ amount }}_stored,
    {% endfor -%}
    tax_percent,
    rate
from matched
where units_after > units_before
