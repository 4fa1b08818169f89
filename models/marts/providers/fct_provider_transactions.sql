{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key='row_key',
    meta={'follows': {'row_key': {'int_providers__transactions': 'row_key', 'int_providers__order_payments': 'row_key'}}}
) }}

{% set orders = starloom.optional_ref('int_providers__order_payments') -%}

with transactions as (
    select * from {{ ref('int_providers__transactions') }}
    where kind is not null and {{ starloom.changed() }}
)

select
    transactions.provider,
    transactions.transaction_id,
    transactions.transaction_date,
    transactions.kind,
    transactions.transaction_type,
    transactions.currency_code,
    transactions.gross,
    transactions.fee,
    transactions.net,
    {{ 'orders.shop' if orders else starloom.typed_null('varchar') }} as shop,
    {{ 'orders.order_id' if orders else starloom.typed_null('bigint') }} as order_id,
    {{ 'orders.matched_by' if orders else starloom.typed_null('varchar') }} as matched_by,
    transactions.row_key
from transactions
{% if orders -%}
    left join {{ orders }} as orders on transactions.row_key = orders.row_key
{% endif -%}
