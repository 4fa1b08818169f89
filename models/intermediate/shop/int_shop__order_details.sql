{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['shop', 'order_id'],
    meta={'follows': {'order_id': {
        'opencart.order': 'order_id',
        'opencart.order_product': 'order_id',
        'opencart.order_total': 'order_id',
        'opencart.order_voucher': 'order_id',
        'opencart.order_history': 'order_id',
    }}}
) }}

{% set sold = 'coalesce(line_sums.amount + voucher_sums.amount, line_sums.amount, voucher_sums.amount)' -%}

with orders as (
    select * from {{ ref('stg_opencart__orders') }}
    where {{ starloom.changed() }}
),

line_sums as (
    select
        shop,
        order_id,
        sum(coalesce(net_stored, 0)) as amount,
        sum(abs(coalesce(net_stored, 0))) + sum(abs(coalesce(tax_stored, 0))) as size,
        count(case when is_impossible then 1 end) as impossible
    from {{ ref('stg_opencart__order_lines') }}
    where {{ starloom.changed() }}
    group by shop, order_id
),

voucher_sums as (
    select
        shop,
        order_id,
        sum(coalesce(amount_stored, 0)) as amount
    from {{ ref('stg_opencart__vouchers_sold') }}
    group by shop, order_id
),

total_sums as (
    select
        shop,
        order_id,
        {% for part in ('goods', 'discount', 'shipping', 'tax', 'prepaid') -%}
            sum(case when part = '{{ part }}' then amount_stored end) as {{ part }},
        {% endfor -%}
        sum(case when part != 'total' then amount_stored end) as all_parts,
        sum(case when part != 'total' then abs(amount_stored) end) as size,
        min(coupon_code) as coupon_code,
        count(case when is_impossible then 1 end) as impossible
    from {{ ref('stg_opencart__order_totals') }}
    where {{ starloom.changed() }}
    group by shop, order_id
),

histories as (
    select
        entries.shop,
        entries.order_id,
        count(*) as entries,
        count(case when {{ starloom.as_text('entries.order_status_id') }} = settings.void_status_id then 1 end) as voids
    from {{ ref('stg_opencart__order_history') }} as entries
    inner join {{ ref('int_shop__settings') }} as settings on entries.shop = settings.shop
    where entries.order_status_id > 0 and {{ starloom.changed() }}
    group by entries.shop, entries.order_id
)

select
    orders.shop,
    orders.order_id,
    {{ starloom.as_amount(sold) }} as sold_stored,
    {{ starloom.as_amount('voucher_sums.amount') }} as vouchers_stored,
    {% for part in ('goods', 'discount', 'shipping', 'tax', 'prepaid', 'all_parts') -%}
        {{ starloom.as_amount('total_sums.' ~ part) }} as {{ part }}_stored,
    {% endfor -%}
    case
        when
            not orders.has_impossible_total
            and coalesce(line_sums.impossible, 0) + coalesce(total_sums.impossible, 0) = 0
            then {{ starloom.as_amount(
                'greatest(abs(coalesce(orders.total_stored, 0)), coalesce(line_sums.size, 0), coalesce(total_sums.size, 0),'
                ~ ' abs(coalesce(voucher_sums.amount, 0)))'
            ) }}
    end as magnitude_stored,
    -- Differences below a hundredth are the shop's own rounding.
    coalesce(abs({{ sold }} - total_sums.goods) >= 0.01, false) as lines_differ,
    coalesce(abs(total_sums.all_parts - orders.total_stored) >= 0.01, false) as totals_differ,
    total_sums.coupon_code,
    coalesce(histories.entries > histories.voids, false) as was_ever_confirmed,
    coalesce(histories.entries = histories.voids, false) as was_only_voided,
    total_sums.order_id is not null as has_totals
from orders
left join line_sums on orders.shop = line_sums.shop and orders.order_id = line_sums.order_id
left join voucher_sums on orders.shop = voucher_sums.shop and orders.order_id = voucher_sums.order_id
left join total_sums on orders.shop = total_sums.shop and orders.order_id = total_sums.order_id
left join histories on orders.shop = histories.shop and orders.order_id = histories.order_id
