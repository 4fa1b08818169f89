{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['shop', 'store_id'],
    meta={'follows': {'store_id': {'opencart.store': 'store_id'}}}
) }}

-- OpenCart has no row for the default store.
with stores as (
    select
        store_id,
        store,
        shop
    from {{ ref('stg_opencart__stores') }}
    where store_id != 0
    union all
    select
        0 as store_id,
        'Default store' as store,
        shops.shop
    from ({{ starloom.shops() }}) as shops
)

select * from stores
where {{ starloom.changed() }}
