with orders as (
    select * from {{ ref('int_shop__orders') }}
),

order_lines as (
    select * from {{ ref('stg_opencart__order_lines') }}
),

order_totals as (
    select * from {{ ref('stg_opencart__order_totals') }}
),

line_sums as (
    select
        order_id,
        sum(net_stored) as amount
    from order_lines
    group by order_id
),

voucher_sums as (
    select
        order_id,
        sum(amount_stored) as amount
    from {{ ref('stg_opencart__vouchers_sold') }}
    group by order_id
),

total_sums as (
    select
        order_id,
        sum(case when part = 'goods' then amount_stored end) as sub_total,
        sum(case when part != 'total' then amount_stored end) as all_parts
    from order_totals
    group by order_id
),

sums as (
    select
        orders.order_id,
        orders.total_stored,
        total_sums.sub_total,
        total_sums.all_parts,
        case
            when line_sums.order_id is not null or voucher_sums.order_id is not null
                then coalesce(line_sums.amount, 0) + coalesce(voucher_sums.amount, 0)
        end as sold
    from orders
    left join line_sums on orders.order_id = line_sums.order_id
    left join voucher_sums on orders.order_id = voucher_sums.order_id
    left join total_sums on orders.order_id = total_sums.order_id
    where orders.is_confirmed
),

-- The first fault of each order. Differences below a hundredth are the shop's own rounding.
checked as (
    select
        *,
        case
            when sold is null and exists (select 1 from order_lines) then 'no lines'
            when abs(sold - sub_total) >= 0.01 then 'lines do not add up'
            when abs(all_parts - total_stored) >= 0.01 then 'totals do not add up'
        end as fault
    from sums
)

select {{ starloom.problem('opencart', 'order', 'order_id', 'no exchange rate', [
    "'There is no rate for '", 'currency_code', "' on '", 'order_date',
    "' or in the 7 days before. Give one under rates in starloom.yml.'"
]) }}
from orders
where eur_divisor is null

union all
select {{ starloom.problem('opencart', 'order', 'order_id', 'no amount', [
    "'The total is empty, or currency_value is 0 and the shop has no currency '", 'currency_code', "'.'"
]) }}
from orders
where total_charged is null

union all
select {{ starloom.problem('opencart', 'order', 'order_id', 'no date', ["'date_added is empty.'"]) }}
from orders
where ordered_at is null

union all
select {{ starloom.problem('opencart', 'order', 'order_id', 'unknown status', [
    "'Status '", 'order_status_id', "' has no name in the shop. It counts as '", 'status_class', "'.'"
]) }}
from orders
where is_confirmed and order_status is null

union all
select {{ starloom.problem('opencart', 'order', 'order_id', none, [
    "'Lines: '", 'sold', "'. Sub-total: '", 'sub_total', "'. Sum of its totals: '", 'all_parts', "'. Total: '",
    'total_stored', "'.'"
]) }}
from checked
where fault is not null

union all
select {{ starloom.problem('opencart', 'order_product', 'order_lines.order_line_id', 'unknown order', [
    "'There is no order '", 'order_lines.order_id', "'.'"
]) }}
from order_lines
left join orders on order_lines.order_id = orders.order_id
where orders.order_id is null

union all
select {{ starloom.problem('rates', 'file', "concat_ws(', ', " ~ starloom.as_text('rate_date') ~ ', currency_code)',
    'unusable rate', ["'A rate needs a date, a currency and a units_per_eur above 0.'"]
) }}
from {{ ref('stg_rates__file') }}
where coalesce(units_per_eur, 0) <= 0 or rate_date is null or currency_code is null
