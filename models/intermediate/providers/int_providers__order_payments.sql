{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key='row_key',
    meta={'follows': {}, 'indexed': ['order_id']}
) }}

{% set in_turn = 'partition by shop, order_id, kind, customer_currency order by transaction_date, gross, row_key' -%}
with running as (
    select
        *,
        cast(sum(gross) over ({{ in_turn }}) as decimal(18, 4)) as so_far
    from {{ ref('int_providers__tied_transactions') }}
),

-- Where the provider converted them, and does not say from what, the refunds so far are the same share of the order as
-- of `whole`. Rates move, so nearly all is all, and nearly nothing is nothing once money has come back.
shares as (
    select
        *,
        case
            when abs(so_far) between whole * 0.95 and whole * 1.25 then amount_due * sign(so_far)
            when gross > 0 and abs(so_far) <= whole * 0.05 then 0
            else {{ starloom.payable(starloom.divide('amount_due * so_far', 'whole'), 'currency_code') }}
        end as share_so_far
    from running
),

estimates as (
    select
        *,
        case
            when customer_currency = currency_code then abs(customer_amount) * sign(gross)
            else share_so_far - coalesce(lag(share_so_far) over ({{ in_turn }}), 0)
        end as amount
    from shares
),

-- The owner's list of refunds can have the true amount of such an estimate.
{% set carried = ['row_key', 'shop', 'order_id', 'provider', 'kind', 'transaction_date', 'matched_by'] -%}
amounts as (
    select
        estimates.{{ carried | join(', estimates.') }},
        coalesce(-min(listed.amount), min(estimates.amount)) as amount
    from estimates
    left join {{ ref('int_shop__listed_refunds') }} as listed
        on
            estimates.shop = listed.shop and estimates.order_id = listed.order_id and listed.invalid_reason is null
            and estimates.customer_currency != estimates.currency_code
            and abs(estimates.amount + listed.amount) <= listed.amount * 0.05
            and abs({{ starloom.days_between('listed.refund_date', 'estimates.transaction_date') }}) <= 7
    group by estimates.{{ carried | join(', estimates.') }}
),

{% set by_day = 'partition by shop, order_id order by transaction_date, amount, row_key' -%}
netted as (
    select
        *,
        sum(case when kind = 'refund' then -amount else 0 end) over ({{ by_day }}) as net_refunds
    from amounts
),

-- The money of a won chargeback or a failed refund comes back on its own day. It undoes no more than had gone by then.
standing as (
    select
        *,
        net_refunds - least(min(net_refunds) over ({{ by_day }}), 0) as refunded_so_far
    from netted
)

select
    row_key,
    shop,
    order_id,
    provider,
    transaction_date,
    matched_by,
    cast(amount as decimal(28, 4)) as amount,
    kind = 'refund' as is_refund,
    cast(nullif(refunded_so_far - coalesce(lag(refunded_so_far) over ({{ by_day }}), 0), 0) as decimal(19, 4))
        as stated_refund
from standing
