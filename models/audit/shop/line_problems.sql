{% set shop = {'sql': 'shop'} -%}

-- A return decides nothing where the order's refunds are stated, or where nothing of the order counts.
with deciding_returns as (
    select returned.*
    from {{ ref('int_shop__returns') }} as returned
    left join {{ ref('int_shop__orders') }} as orders
        on returned.shop = orders.shop and returned.order_id = orders.order_id
    where
        coalesce(orders.is_revenue, true) and not returned.has_impossible_quantity
        and not exists (
            select 1 from {{ ref('int_shop__stated_refunds') }} as stated
            where stated.shop = returned.shop and stated.order_id = returned.order_id
        )
),

covered as (
    select
        shop,
        return_id,
        {{ starloom.sum_of_counts('quantity') }} as quantity
    from {{ ref('int_shop__returned_lines') }}
    group by shop, return_id
)

{% for list, code in (('status', 'unclear_return_status'), ('action', 'unclear_return_action')) -%}
    select {{ starloom.problem(shop, 'return_' ~ list, 'substr(unclear_entry, 8)', code, {
        'name': 'coalesce(max(' ~ list ~ "), 'with no name')", 'returns': 'count(*)', 'first': 'min(return_id)',
    }) }}
    from deciding_returns
    where unclear_entry like '{{ list }}%'
    group by shop, unclear_entry

    union all
{% endfor -%}
select {{ starloom.problem({'sql': 'returned.shop'}, 'return', 'returned.return_id', 'return_not_on_order', {
    'quantity': 'returned.quantity', 'order': 'returned.order_id', 'found': 'coalesce(covered.quantity, 0)',
}) }}
from deciding_returns as returned
left join covered on returned.shop = covered.shop and returned.return_id = covered.return_id
where returned.is_refunded and (covered.quantity is null or covered.quantity < returned.quantity)

union all
select {{ starloom.problem(
    {'sql': 'taxes.shop'}, 'tax_rate', "coalesce(taxes.tax_name, 'with no name')", 'tax_rate_unknown',
    {'orders': 'count(distinct taxes.order_id)', 'first': 'min(taxes.order_id)'},
) }}
from {{ ref('int_shop__order_tax_rates') }} as taxes
inner join {{ ref('int_shop__orders') }} as orders on taxes.shop = orders.shop and taxes.order_id = orders.order_id
where taxes.rate is null and not taxes.is_fixed and orders.was_sold
group by taxes.shop, taxes.tax_name

union all
select {{ starloom.problem(shop, 'order', 'min(order_id)', 'tax_has_no_country', {
    'orders': 'count(distinct order_id)',
}) }}
from {{ ref('int_shop__tax_entries') }}
where country is null and tax_charged != 0
group by shop

union all
select {{ starloom.problem('product_costs', 'costs', 'min(model)', 'cost_has_no_rate', {
    'currency': 'cost_currency', 'lines': 'count(*)', 'day': 'min(order_date)',
}) }}
from {{ ref('fct_order_lines') }}
where cost is null and cost_currency is not null and is_revenue
group by cost_currency

union all
select {{ starloom.problem('product_costs', 'costs', 'min(model)', 'cost_of_unknown_shop', {
    'shop': 'shop', 'costs': 'count(*)',
}) }}
from {{ ref('stg_product_costs__costs') }}
where shop is not null and shop not in ({{ starloom.shops() }})
group by shop
