{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['shop', 'currency_code'],
    meta={'follows': {}}
) }}

-- OpenCart refreshes its currencies' values every day. This merge does not change then, so no invoice is redone for it.
select
    shop,
    currency_code,
    decimal_places
from {{ ref('stg_opencart__currencies') }}
where currency_code is not null and {{ starloom.changed() }}
