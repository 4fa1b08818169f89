{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['shop', 'order_id', 'refund_number'],
    meta={'follows': {'order_id': {
        'int_shop__invoices': 'order_id',
        'int_shop__stated_refunds': 'order_id',
        'int_shop__returned_lines': 'order_id',
    }}}
) }}

-- A stated amount is as charged, and a return's is in the catalogue's unit. Stated amounts rule out the returns.
with refunds as (
    select
        shop,
        order_id,
        refund_date,
        refund_number as tie_break,
        stated_by,
        null as return_id,
        amount,
        null as tax
    from {{ ref('int_shop__stated_refunds') }}
    where {{ starloom.changed() }}
    union all
    select
        returned.shop,
        returned.order_id,
        max(returned.refund_date) as refund_date,
        returned.return_id as tie_break,
        null as stated_by,
        returned.return_id,
        sum(returned.net_stored) + sum(returned.tax_stored) as amount,
        sum(returned.tax_stored) as tax
    from {{ ref('int_shop__returned_lines') }} as returned
    where
        returned.is_refunded and {{ starloom.changed() }} and not exists (
            select 1 from {{ ref('int_shop__stated_refunds') }} as stated
            where stated.shop = returned.shop and stated.order_id = returned.order_id
        )
    group by returned.shop, returned.order_id, returned.return_id
),

running as (
    select
        *,
        row_number() over in_turn as refund_number,
        {{ starloom.as_amount('sum(amount) over in_turn') }} as amount_so_far,
        {{ starloom.as_amount('sum(tax) over in_turn') }} as tax_so_far
    from refunds
    window in_turn as (partition by shop, order_id order by coalesce(refund_date, date '1000-01-01'), tie_break)
),

charged as (
    select
        running.*,
        invoices.order_date,
        invoices.decimal_places,
        invoices.amount_due,
        invoices.prepaid,
        invoices.vouchers_sold,
        invoices.tax as invoice_tax,
        invoices.amount_due + coalesce(invoices.prepaid, 0) as invoice_value,
        case
            when running.return_id is null
                then {{ starloom.round_to('running.amount_so_far', 'invoices.decimal_places') }}
            else {{ starloom.as_invoiced('running.amount_so_far', 'invoices') }}
        end as asked,
        {{ starloom.as_invoiced('running.tax_so_far', 'invoices') }} as returned_tax
    from running
    inner join {{ ref('int_shop__invoices') }} as invoices
        on running.shop = invoices.shop and running.order_id = invoices.order_id
    where invoices.amount_due is not null
),

-- No order is refunded past its value.
capped as (
    select
        *,
        invoice_value > 0 and asked >= invoice_value as is_whole,
        cast(greatest(least(asked, invoice_value), 0) as decimal(19, 4)) as refunded
    from charged
    where asked is not null
),

shared as (
    select
        *,
        {{ starloom.share('invoice_tax', 'refunded', 'nullif(invoice_value, 0)') }} as tax_share,
        {{ starloom.share('vouchers_sold', 'refunded', 'nullif(invoice_value, 0)') }} as voucher_share,
        least(refunded, greatest(amount_due, 0)) as paid_back
    from capped
)

-- Every amount is the sum so far. Money goes back first, and then vouchers and store credit.
select
    shop,
    order_id,
    refund_number,
    {{ starloom.not_before('refund_date', 'order_date') }} as refund_date,
    stated_by,
    return_id,
    is_whole,
    asked,
    refunded,
    case
        when refunded = 0 then 0
        when is_whole or returned_tax > invoice_tax then invoice_tax
        when return_id is null then {{ starloom.round_to('tax_share', 'decimal_places') }}
        when invoice_tax is not null then returned_tax
    end as tax,
    case
        when is_whole then vouchers_sold
        when return_id is null and refunded != 0 then {{ starloom.round_to('voucher_share', 'decimal_places') }}
        else 0
    end as vouchers_sold,
    case when is_whole then prepaid else refunded - paid_back end as prepaid,
    case when is_whole then amount_due else paid_back end as amount_due
from shared
