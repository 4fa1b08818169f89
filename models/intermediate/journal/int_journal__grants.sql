{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['shop', 'entry_date'],
    meta={'follows': {}}
) }}

{% set value = 'cast(amount_stored as decimal(19, 4)) * cast(rate as decimal(19, 10))' -%}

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
        cast(sum(total) as double) / cast(sum(total_stored) as double) as rate
    from {{ ref('fct_orders') }}
    where total > 0 and total_stored > 0 and ordered_at is not null and shop in (select grants.shop from grants)
    group by shop, cast(ordered_at as date), is_in_catalogue_currency
),

-- A day can be the nearest only to a grant that lies between the days before and after it.
neighbours as (
    select
        *,
        coalesce(lag(order_date) over in_turn, date '0001-01-01') as day_before,
        coalesce(lead(order_date) over in_turn, date '9999-12-31') as day_after
    from order_days
    window in_turn as (partition by shop, is_in_catalogue_currency order by order_date)
),

-- Credit is in the catalogue's unit, whose currency OpenCart does not record. The nearest day's orders give its rate.
rated_grants as (
    select
        grants.*,
        order_days.reporting_currency,
        order_days.rate,
        row_number() over (
            partition by grants.shop, grants.entry_date
            order by
                order_days.is_in_catalogue_currency desc,
                abs({{ starloom.days_between('order_days.order_date', 'grants.entry_date') }}) asc,
                order_days.order_date asc
        ) as preference
    from grants
    inner join neighbours as order_days
        on grants.shop = order_days.shop and grants.entry_date between order_days.day_before and order_days.day_after
)

select
    shop,
    entry_date,
    case
        when rate < 1e8 and abs(cast(amount_stored as double)) * greatest(rate, 1) < 1e13
            then {{ starloom.payable(value, 'reporting_currency') }}
    end as amount
from rated_grants
where preference = 1
