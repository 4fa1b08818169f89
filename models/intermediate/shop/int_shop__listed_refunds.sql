with listed as (
    select
        'refunds' as listed_in,
        shop,
        order_id,
        refund_date,
        amount,
        currency_code
    from {{ ref('stg_refunds__refunds') }}
    union all
    select
        shop as listed_in,
        shop,
        order_id,
        refund_date,
        amount,
        null as currency_code
    from {{ ref('stg_settings__refunds') }}
    where shop in (select shops.shop from ({{ starloom.shops() }}) as shops)
),

numbered as (
    select
        *,
        row_number() over (order by listed_in, shop, order_id, refund_date, amount, currency_code) as listing
    from listed
),

candidates as (
    select
        numbered.*,
        {{ starloom.currency_written_as('numbered.currency_code', 'invoices.currency_code') }}
        != invoices.currency_code as is_in_another_currency,
        case when coalesce(numbered.shop, invoices.shop) = invoices.shop then invoices.shop end as order_shop
    from numbered
    left join {{ ref('int_shop__invoices') }} as invoices
        on numbered.order_id = invoices.order_id and invoices.order_status_id > 0
),

matched as (
    select
        listed_in,
        order_id,
        refund_date,
        amount,
        min(order_shop) as shop,
        count(order_shop) as orders_found,
        count(case when is_in_another_currency then order_shop end) > 0 as is_in_another_currency
    from candidates
    group by listing, listed_in, order_id, refund_date, amount
)

select
    matched.listed_in,
    matched.shop,
    matched.order_id,
    matched.refund_date,
    matched.amount,
    case
        when matched.orders_found = 0 then 'no order'
        when matched.orders_found > 1 then 'several orders'
        when matched.refund_date is null or matched.refund_date >= settings.first_impossible_day then 'date'
        when matched.amount is null or matched.amount <= 0 then 'amount'
        when matched.is_in_another_currency then 'currency'
    end as invalid_reason
from matched
cross join {{ ref('stg_settings__general') }} as settings
