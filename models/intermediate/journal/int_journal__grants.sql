{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['shop', 'entry_date'],
    meta={'follows': {}}
) }}

-- What an order spends is in the ledger. The rest of store credit is what an admin has granted, or taken away.
with grants as (
    select
        shop,
        cast(entered_at as date) as entry_date,
        sum(amount_stored) as amount_stored
    from {{ ref('stg_opencart__store_credit') }}
    where (amount_stored > 0 or order_id is null) and entered_at is not null
    group by shop, cast(entered_at as date)
),

order_days as (
    select
        shop,
        cast(ordered_at as date) as order_date,
        is_in_catalogue_currency,
        min(reporting_currency) as reporting_currency,
        sum(total) as total,
        sum(total_stored) as total_stored
    from {{ ref('fct_orders') }}
    where total > 0 and total_stored > 0 and ordered_at is not null and shop in (select grants.shop from grants)
    group by shop, cast(ordered_at as date), is_in_catalogue_currency
),

-- Credit is in the catalogue's unit, whose currency OpenCart does not record. The nearest day's orders give its rate.
rated_grants as (
    select
        grants.*,
        order_days.reporting_currency,
        order_days.total,
        order_days.total_stored,
        row_number() over (
            partition by grants.shop, grants.entry_date
            order by
                order_days.is_in_catalogue_currency desc,
                abs({{ starloom.days_between('order_days.order_date', 'grants.entry_date') }}) asc,
                order_days.order_date asc
        ) as preference
    from grants
    inner join order_days on grants.shop = order_days.shop
)

select
    shop,
    entry_date,
    {{ starloom.payable(
        starloom.divide('cast(amount_stored as decimal(18, 4)) * cast(total as decimal(18, 4))', 'total_stored'),
        'reporting_currency',
    ) }} as amount
from rated_grants
where preference = 1
