{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['shop', 'return_id'],
    meta={'follows': {'return_id': {'int_shop__returns': 'return_id'}}}
) }}

with returned as (
    select * from {{ ref('int_shop__returns') }}
    where {{ starloom.changed() }}
),

reasons as (
    {{ starloom.names_in_admin_language(ref('stg_opencart__return_reasons'), 'return_reason_id', 'reason') }}
)

select
    returned.return_id,
    returned.order_id,
    returned.product_id,
    returned.quantity,
    reasons.reason,
    returned.returned_at,
    returned.model,
    returned.status,
    returned.action,
    returned.is_complete,
    returned.is_refunded,
    returned.completed_on,
    returned.shop
from returned
left join reasons on returned.shop = reasons.shop and returned.return_reason_id = reasons.return_reason_id
