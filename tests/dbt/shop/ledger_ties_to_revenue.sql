-- What an order's entries leave of its sales, with tax, is its revenue. The invoice rounds its total, what was prepaid
-- and the vouchers, so they may differ by half a unit of its currency for each of those rows.
with amounts as (
    select
        shop,
        order_id,
        amount_due_charged + coalesce(prepaid_charged, 0) - vouchers_sold_charged as amount
    from {{ ref('fct_sales_ledger') }}
    union all
    select
        shop,
        order_id,
        -revenue_charged as amount
    from {{ ref('fct_orders') }}
),

differences as (
    select
        shop,
        order_id,
        abs(sum(amount)) as difference
    from amounts
    group by shop, order_id
    having abs(sum(amount)) > 0.005
),

rounded_rows as (
    select
        shop,
        order_id
    from {{ ref('stg_opencart__order_totals') }}
    where part = 'prepaid'
    union all
    select
        shop,
        order_id
    from {{ ref('stg_opencart__vouchers_sold') }}
)

select
    differences.shop,
    differences.order_id,
    differences.difference
from differences
inner join {{ ref('int_shop__invoices') }} as invoices
    on differences.shop = invoices.shop and differences.order_id = invoices.order_id
left join rounded_rows on differences.shop = rounded_rows.shop and differences.order_id = rounded_rows.order_id
group by differences.shop, differences.order_id, differences.difference, invoices.decimal_places
having
    differences.difference
    > (1 + count(rounded_rows.order_id)) * (0.5 * power(10, -invoices.decimal_places) + 0.0001)
