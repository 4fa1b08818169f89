{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key='order_id',
    meta={'follows': {'order_id': {
        'opencart.order': 'order_id',
        'opencart.order_product': 'order_id',
        'opencart.order_total': 'order_id',
        'opencart.order_voucher': 'order_id',
    }}}
) }}

with orders as (
    select * from {{ ref('stg_opencart__orders') }}
    where order_status_id > 0 and {{ starloom.changed() }}
),

line_sums as (
    select
        order_id,
        sum(coalesce(net_stored, 0)) as amount
    from {{ ref('stg_opencart__order_lines') }}
    where {{ starloom.changed() }}
    group by order_id
),

voucher_sums as (
    select
        order_id,
        sum(coalesce(amount_stored, 0)) as amount
    from {{ ref('stg_opencart__vouchers_sold') }}
    group by order_id
),

total_sums as (
    select
        order_id,
        sum(case when part = 'goods' then amount_stored end) as sub_total,
        sum(case when part != 'total' then amount_stored end) as all_parts
    from {{ ref('stg_opencart__order_totals') }}
    where {{ starloom.changed() }}
    group by order_id
),

sums as (
    select
        orders.order_id,
        orders.total_stored,
        total_sums.sub_total,
        total_sums.all_parts,
        coalesce(line_sums.amount + voucher_sums.amount, line_sums.amount, voucher_sums.amount) as sold
    from orders
    left join line_sums on orders.order_id = line_sums.order_id
    left join voucher_sums on orders.order_id = voucher_sums.order_id
    left join total_sums on orders.order_id = total_sums.order_id
),

-- Differences below a hundredth are the shop's own rounding.
checked as (
    select
        *,
        coalesce(abs(sold - sub_total) >= 0.01, false) as lines_differ,
        coalesce(abs(all_parts - total_stored) >= 0.01, false) as totals_differ
    from sums
)

select * from checked
where sold is null or lines_differ or totals_differ
