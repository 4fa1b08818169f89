{% set statement_days = starloom.optional_ref('int_payments__statement_days') -%}
{% set downloads = starloom.optional_ref('int_providers__rows') -%}

with orders as (
    select
        orders.*,
        sales.entry_date as order_date,
        sales.amount_due_charged as invoiced,
        sales.amount_due as total_due,
        {{ starloom.paid_by('orders.payment_code') }} as paid_by
    from {{ ref('fct_orders') }} as orders
    inner join {{ ref('fct_sales_ledger') }} as sales on orders.shop = sales.shop and orders.order_id = sales.order_id
    where orders.is_revenue and sales.entry_number = 1
),

payments as (
    select
        shop,
        order_id,
        cast(greatest(sum(case when is_refund then 0 else amount end), 0) as decimal(28, 4)) as amount,
        sum(case when is_refund then -amount else 0 end) as paid_back
    from {{ ref('int_payments__order_money') }}
    group by shop, order_id
),

refunds as (
    select
        shop,
        order_id,
        -sum(amount_due_charged) as amount
    from {{ ref('fct_sales_ledger') }}
    where entry_number > 1
    group by shop, order_id
),

-- A refund for which no money went back lowers what is due, as when goods are returned before they are paid for.
due as (
    select
        orders.*,
        orders.invoiced - greatest(coalesce(refunds.amount, 0) - coalesce(payments.paid_back, 0), 0) as amount_due,
        coalesce(payments.amount, 0) as amount_paid
    from orders
    left join payments on orders.shop = payments.shop and orders.order_id = payments.order_id
    left join refunds on orders.shop = refunds.shop and orders.order_id = refunds.order_id
),

unpaid as (
    select * from due
    where amount_paid < amount_due
),

{% if statement_days -%}
    in_all as (
        select
            min(first_day) as first_day,
            max(last_day) as last_day
        from {{ statement_days }}
    ),

{% endif -%}
{% if downloads -%}
    files as (
        select
            provider,
            min(transaction_date) as first_day,
            max(transaction_date) as last_day,
            max(max(transaction_date)) over (partition by provider) as statements_until
        from {{ downloads }}
        group by provider, file_name
    ),

{% endif -%}
covered as (
    {% if statement_days -%}
        -- A transfer goes by the statements in its currency, or by all where there are none in it.
        select
            unpaid.*,
            coalesce(in_currency.last_day, in_all.last_day) as statements_until,
            in_currency.currency_code is not null as has_account_in_currency
        from unpaid
        cross join in_all
        left join {{ statement_days }} as in_currency on unpaid.currency_code = in_currency.currency_code
        where unpaid.paid_by = 'bank' and unpaid.order_date >= coalesce(in_currency.first_day, in_all.first_day)
        {{ 'union all' if downloads }}
    {% endif -%}
    {% if downloads -%}
        -- A card is charged at once, so a file must run over the order's day. Several may.
        select distinct
            unpaid.*,
            files.statements_until,
            true as has_account_in_currency
        from unpaid
        inner join files
            on unpaid.paid_by = files.provider and unpaid.order_date between files.first_day and files.last_day
    {% endif -%}
),

converted as (
    select
        *,
        {{ starloom.share('total_due', 'cast(amount_due - amount_paid as decimal(19, 4))', 'invoiced') }}
            as converted_open
    from covered
)

select
    order_id,
    ordered_at,
    invoice_number,
    order_status,
    currency_code,
    cast(amount_due as decimal(28, 4)) as amount_due,
    amount_paid,
    cast(amount_due as decimal(28, 4)) - amount_paid as amount_open,
    reporting_currency,
    {{ starloom.payable('converted_open', 'reporting_currency') }} as total_open,
    greatest({{ starloom.days_between('order_date', 'statements_until') }}, 0) as days_open,
    statements_until,
    has_account_in_currency,
    paid_by,
    shop
from converted
