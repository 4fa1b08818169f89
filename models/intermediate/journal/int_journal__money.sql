{{ config(
    materialized='incremental', incremental_strategy='merge', unique_key='transaction_key', meta={'follows': {}}
) }}

{% set order_money = starloom.optional_ref('int_payments__order_money') -%}
{% set payouts = starloom.optional_ref('fct_payouts') -%}

with
{% if order_money -%}
    -- Money for an order clears what the order owes, and so is valued at its sale's rate.
    for_orders as (
        select
            money.transaction_key,
            cast(sum(money.amount) as decimal(18, 4)) as amount,
            case
                when count(sales.amount_due) = count(*) then sum({{ starloom.payable(
                    starloom.divide('cast(money.amount as decimal(18, 4)) * sales.amount_due', 'sales.amount_due_charged'),
                    'settings.reporting_currency',
                ) }})
            end as booked
        from {{ order_money }} as money
        inner join {{ ref('stg_journal_settings__accounts') }} as settings on money.source = settings.account
        left join {{ starloom.optional_ref('fct_sales_ledger') }} as sales
            on money.shop = sales.shop and money.order_id = sales.order_id and sales.entry_number = 1 and sales.amount_due_charged != 0
        group by money.transaction_key
    ),
{% endif -%}

movements as (
    select
        movements.*,
        settings.reporting_currency,
        rates.multiplier,
        rates.divisor,
        {% if order_money -%}
            -- Only a batch at the bank can be for orders in part.
            case
                when for_orders.amount is null then 0
                when movements.source = 'bank' then for_orders.amount
                else movements.gross
            end as for_orders,
            for_orders.booked
        {%- else -%}
            0 as for_orders,
            {{ starloom.typed_null('decimal(28,4)') }} as booked
        {%- endif %}
    from {{ ref('int_journal__movements') }} as movements
    left join {{ ref('stg_journal_settings__accounts') }} as settings on movements.source = settings.account
    left join {{ ref('int_journal__rates') }} as rates
        on movements.currency_code = rates.currency_code and movements.entry_date = rates.entry_date
    {% if order_money -%}
        left join for_orders on movements.transaction_key = for_orders.transaction_key
    {% endif -%}
),

converted as (
    select
        *,
        {% for amount in ('gross', 'net', 'for_orders') -%}
            case
                when currency_code = reporting_currency then cast({{ amount }} as decimal(28, 4))
                else {{ starloom.payable(
                    starloom.divide('cast(' ~ amount ~ ' as decimal(18, 4)) * multiplier', 'divisor', places=8),
                    'reporting_currency',
                ) }}
            end as {{ amount }}_value{{ ',' if not loop.last }}
        {% endfor %}
    from movements
),

-- A payout leaves `in_transit` at the value with which it went in.
valued as (
    select
        converted.*,
        coalesce(converted.booked, converted.for_orders_value) as cleared,
        {% if payouts -%}
            coalesce(-sent.gross_value, converted.gross_value - converted.for_orders_value) as other_value
        {%- else -%}
            converted.gross_value - converted.for_orders_value as other_value
        {%- endif %}
    from converted
    {% if payouts -%}
        left join {{ payouts }} as payouts on converted.transaction_key = payouts.transaction_key
        left join converted as sent on payouts.row_key = sent.transaction_key
    {% endif -%}
)

select
    source,
    transaction_key,
    entry_date,
    currency_code,
    net,
    net_value as money,
    gross_value - net_value as fees,
    -cleared as customers,
    other_account,
    -other_value as other,
    cleared + other_value - gross_value as exchange
from valued
