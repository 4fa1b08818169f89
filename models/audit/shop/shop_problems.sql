{#- These are no CTEs, since DuckDB would read every row of a CTE that is used twice. -#}
{% set orders = ref('int_shop__orders') -%}
{% set details = ref('int_shop__order_details') -%}
{% set order_lines = ref('stg_opencart__order_lines') -%}
{% set shop = {'sql': 'shop'} -%}

{% for code, invalid_reason, facts in [
    ('impossible_order_date', 'date', {'day': 'order_date'}),
    ('impossible_order_currency_value', 'currency value', {}),
    ('impossible_order_amount', 'amount', {}),
] -%}
    select {{ starloom.problem(shop, 'order', 'order_id', code, facts) }}
    from {{ orders }}
    where invalid_reason = '{{ invalid_reason }}'

    union all
{% endfor -%}
select {{ starloom.problem(shop, 'order', 'order_id', 'no_exchange_rate', {
    'currency': 'currency_code', 'reporting_currency': 'reporting_currency', 'day': 'order_date',
}) }}
from {{ orders }}
where divisor is null and invalid_reason is null

union all
select {{ starloom.problem(shop, 'order', 'order_id', 'order_has_no_amount', {'currency': 'currency_code'}) }}
from {{ orders }}
where total_charged is null and invalid_reason is null

union all
select {{ starloom.problem(shop, 'order', 'order_id', 'order_has_no_date') }}
from {{ orders }}
where ordered_at is null

union all
select {{ starloom.problem(shop, 'order_status', 'order_status_id', 'unclear_status', {
    'status': 'order_status_id',
    'name': "coalesce(order_status, 'with no name')",
    'orders': 'count(*)',
    'total': 'cast(sum(total) as decimal(30, 2))',
    'currency': 'reporting_currency',
    'example': "concat('{', " ~ starloom.as_text('order_status_id') ~ ", ': open}')",
    'shop': 'shop',
}) }}
from {{ orders }}
where is_confirmed and not is_status_settled
group by shop, order_status_id, order_status, reporting_currency

{% for code, condition, facts in [
    ('confirmed_order_at_status_0', 'orders.order_status_id <= 0 and details.was_ever_confirmed', {}),
    ('order_has_no_lines',
        'orders.is_confirmed and details.sold_stored is null'
        ~ ' and orders.shop in (select shop from ' ~ order_lines ~ ')', {}),
    ('order_lines_do_not_add_up', 'orders.is_confirmed and details.lines_differ',
        {'lines': 'details.sold_stored', 'sub_total': 'details.goods_stored'}),
    ('order_totals_do_not_add_up', 'orders.is_confirmed and details.totals_differ',
        {'parts': 'details.all_parts_stored', 'total': 'orders.total_stored'}),
] -%}
    union all
    select {{ starloom.problem({'sql': 'orders.shop'}, 'order', 'orders.order_id', code, facts) }}
    from {{ details }} as details
    inner join {{ orders }} as orders on details.shop = orders.shop and details.order_id = orders.order_id
    where {{ condition }}
{% endfor %}
union all
select {{ starloom.problem(shop, 'order_total', "'order_total'", 'order_totals_missing', {
    'orders': 'count(*)',
}) }}
from {{ orders }}
where is_confirmed and shop not in (select distinct totals.shop from {{ ref('stg_opencart__order_totals') }} as totals)
group by shop

union all
select {{ starloom.problem({'sql': 'order_lines.shop'}, 'order_product', 'order_lines.order_line_id', 'unknown_order', {
    'order': 'order_lines.order_id',
}) }}
from {{ order_lines }} as order_lines
left join {{ orders }} as orders on order_lines.shop = orders.shop and order_lines.order_id = orders.order_id
where orders.order_id is null

union all
select {{ starloom.problem(shop, 'return', 'return_id', 'impossible_return_quantity', {'quantity': 'quantity'}) }}
from {{ ref('stg_opencart__returns') }}
where has_impossible_quantity

union all
select {{ starloom.problem('product_costs', 'costs', 'coalesce(max(model), product_key)', 'product_has_no_cost', {
    'product': 'max(product_name)',
    'lines': 'sum(lines_without_cost)',
    'revenue': 'cast(sum(revenue_without_cost) as decimal(30, 2))',
}) }}
from {{ ref('product_sales') }}
where lines_without_cost > 0 and exists (select 1 from {{ ref('stg_product_costs__costs') }})
group by shop, product_key

union all
select {{ starloom.problem(
    'rates', 'file', "concat_ws(', ', " ~ starloom.as_text('rate_date') ~ ', currency_code)', 'unusable_rate'
) }}
from {{ ref('stg_rates__file') }}
where not is_usable or rate_date is null or currency_code is null
