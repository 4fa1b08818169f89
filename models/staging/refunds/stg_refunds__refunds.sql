with signed as (
    select
        *,
        -- Some programs write every refund as a negative amount. Among positive ones, a negative amount stays so.
        case when max(amount) over () <= 0 then -amount else amount end as paid_back
    from {{ source('refunds', 'refunds') }}
)

select
    nullif(lower(trim(shop)), '') as shop,
    order_id,
    date as refund_date,
    {{ starloom.as_amount('paid_back') }} as amount,
    nullif(upper(trim(coalesce(amount_currency, currency))), '') as currency_code
from signed
