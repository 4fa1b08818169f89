with labelled as (
    select
        *,
        {{ starloom.method_label('payment_method') }} as payment_label,
        {{ starloom.method_label('shipping_method') }} as shipping_label,
        coalesce(nullif(payment_country, ''), shipping_country) as country_label
    from {{ source('opencart', 'order') }}
),

unescaped as (
    select
        *,
        {{ starloom.unescape_html('payment_label') }} as payment_text,
        {{ starloom.unescape_html('shipping_label') }} as shipping_text
    from labelled
)

select
    order_id,
    coalesce(store_id, 0) as store_id,
    {{ starloom.shop_customer_key() }} as customer_key,
    coalesce(customer_id, 0) <= 0 as is_guest,
    date_added as ordered_at,
    cast(date_added as date) as order_date,
    coalesce(order_status_id, 0) as order_status_id,
    upper(trim(currency_code)) as currency_code,
    nullif(currency_value, 0) as currency_value,
    total as total_stored,
    {{ starloom.strip_markup('payment_text') }} as payment_method,
    {{ starloom.strip_markup('shipping_text') }} as shipping_method,
    {{ starloom.unescape_html('country_label') }} as country
from unescaped
