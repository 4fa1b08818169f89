select
    shop,
    order_id,
    _valid_from as valid_from,
    _valid_to as valid_to,
    cast(date_added as date) as order_date,
    coalesce(order_status_id, 0) as order_status_id,
    upper(trim(currency_code)) as currency_code,
    nullif(currency_value, 0) as currency_value,
    case when coalesce(currency_value, 0) = 0 then upper(trim(currency_code)) end as shop_rate_currency_code,
    {{ starloom.as_amount('total') }} as total_stored,
    {{ starloom.is_impossible_amount('total') }} as has_impossible_total
from {{ starloom.all_shops('order__history') }}
