with labelled as (
    select
        *,
        {{ starloom.method_label('payment_method') }} as payment_label,
        {{ starloom.method_label('shipping_method') }} as shipping_label,
        coalesce(nullif(payment_country, ''), shipping_country) as country_label,
        coalesce({{ starloom.method_code('payment_method') }}, payment_code) as payment_option
    from {{ starloom.all_shops('order') }}
),

unescaped as (
    select
        *,
        {{ starloom.unescape_html('payment_label') }} as payment_text,
        {{ starloom.unescape_html('shipping_label') }} as shipping_text
    from labelled
)

select
    shop,
    order_id,
    coalesce(store_id, 0) as store_id,
    -- A guest with no email counts alone.
    case
        when customer_id > 0 then concat('account-', {{ starloom.as_text('customer_id') }})
        when email_hash is not null then concat('guest-', email_hash)
        else concat('order-', {{ starloom.as_text('order_id') }})
    end as customer_key,
    coalesce(customer_id, 0) <= 0 as is_guest,
    date_added as ordered_at,
    cast(date_added as date) as order_date,
    coalesce(order_status_id, 0) as order_status_id,
    upper(trim(currency_code)) as currency_code,
    nullif(currency_value, 0) as currency_value,
    -- An order with no currency_value of its own takes the shop's present one for this currency.
    case when coalesce(currency_value, 0) = 0 then upper(trim(currency_code)) end as shop_rate_currency_code,
    {{ starloom.as_amount('total') }} as total_stored,
    {{ starloom.is_impossible_amount('total') }} as has_impossible_total,
    {{ starloom.strip_markup('payment_text') }} as payment_method,
    {{ starloom.strip_markup('shipping_text') }} as shipping_method,
    {{ starloom.unescape_html('country_label') }} as country,
    {{ starloom.unescape_html('shipping_country') }} as shipping_country,
    -- From OpenCart 4.0.2 the code is followed by a dot and an option.
    nullif(
        case
            when payment_option like '%.%' then substr(payment_option, 1, position('.' in payment_option) - 1)
            else payment_option
        end,
        ''
    ) as payment_code,
    case
        when invoice_no > 0
            then concat_ws('', {{ starloom.unescape_html('invoice_prefix') }}, {{ starloom.as_text('invoice_no') }})
    end as invoice_number
from unescaped
