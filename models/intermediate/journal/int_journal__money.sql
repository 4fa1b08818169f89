{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key='transaction_key',
    meta={'follows': {}}
) }}

{% set order_money = starloom.optional_ref('int_payments__order_money') -%}
{% set payouts = starloom.optional_ref('fct_payouts') -%}
{% set sold_at = starloom.divide('cast(money.amount as decimal(18, 4)) * sale.amount_due', 'amount_due_charged') -%}

with settings as (
    select max(reporting_currency) as reporting_currency from {{ ref('stg_journal_settings__accounts') }}
),

{% if order_money -%}
    -- Money for an order clears what the order owes, and so is valued at its sale's rate.
    for_orders as (
        select
            {{ starloom.joinable_text('money.transaction_key') }} as transaction_key,
            cast(sum(money.amount) as decimal(18, 4)) as amount,
            case
                when count(sale.amount_due) = count(*)
                    then sum({{ starloom.payable(sold_at, 'settings.reporting_currency') }})
            end as booked
        from {{ order_money }} as money
        cross join settings
        left join {{ starloom.optional_ref('fct_sales_ledger') }} as sale
            on
                money.shop = sale.shop and money.order_id = sale.order_id
                and sale.entry_number = 1 and sale.amount_due_charged != 0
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
    cross join settings
    left join {{ ref('int_journal__rates') }} as rates
        on
            movements.currency_code = rates.currency_code and movements.entry_date = rates.entry_date
            -- A rate that would give more than an amount can hold is no rate.
            and cast(greatest(abs(movements.gross), abs(movements.net)) as double) * cast(rates.multiplier as double)
            < least(1e16, 1e14 * cast(rates.divisor as double))
    {% if order_money -%}
        left join for_orders on movements.transaction_key = for_orders.transaction_key
    {% endif -%}
),

converted as (
    select
        {% for amount in ('gross', 'net', 'for_orders') -%}
            {% set value = starloom.divide('cast(' ~ amount ~ ' as decimal(18, 4)) * multiplier', 'divisor', 8) -%}
            case
                when movements.currency_code = movements.reporting_currency
                    then cast({{ amount }} as decimal(28, 4))
                else {{ starloom.payable(value, 'reporting_currency') }}
            end as {{ amount }}_value,
        {% endfor -%}
        movements.*
    from movements
),

{% if payouts -%}
    -- A payout that arrives or comes back leaves `in_transit` at the value with which it went in.
    arrivals as (
        select
            {{ starloom.joinable_text('coalesce(payouts.transaction_key, payouts.return_key)') }} as transaction_key,
            -min(sent.gross_value) as value_sent
        from converted as sent
        inner join {{ payouts }} as payouts on sent.transaction_key = payouts.row_key
        group by payouts.transaction_key, payouts.return_key
    ),

{% endif -%}
valued as (
    select
        converted.*,
        coalesce(converted.booked, converted.for_orders_value) as cleared,
        {% if payouts -%}
            coalesce(arrivals.value_sent, converted.gross_value - converted.for_orders_value) as other_value
        {%- else -%}
            converted.gross_value - converted.for_orders_value as other_value
        {%- endif %}
    from converted
    {% if payouts -%}
        left join arrivals on converted.transaction_key = arrivals.transaction_key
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
