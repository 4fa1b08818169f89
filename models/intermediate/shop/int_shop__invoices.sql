{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['shop', 'order_id'],
    meta={'follows': {
        'order_id': {
            'opencart.order': 'order_id',
            'opencart.order_total': 'order_id',
            'opencart.order_voucher': 'order_id',
            'int_shop__order_details': 'order_id',
        },
        'shop_rate_currency_code': {'opencart.currency': 'upper(trim(code))'},
    }}
) }}

with changed_orders as (
    select * from {{ ref('stg_opencart__orders') }}
    where {{ starloom.changed() }}
),

valued as (
    select
        changed_orders.*,
        details.magnitude_stored,
        details.has_totals,
        coalesce(changed_orders.currency_value, currencies.currency_value) as applied_currency_value,
        coalesce(places.decimal_places, {{ starloom.currency_places('changed_orders.currency_code') }})
            as decimal_places
    from changed_orders
    inner join {{ ref('int_shop__order_details') }} as details
        on changed_orders.shop = details.shop and changed_orders.order_id = details.order_id
    left join {{ ref('stg_opencart__currencies') }} as currencies
        on changed_orders.shop = currencies.shop and changed_orders.currency_code = currencies.currency_code
    left join {{ ref('int_shop__currency_places') }} as places
        on changed_orders.shop = places.shop and changed_orders.currency_code = places.currency_code
),

-- OpenCart stores amounts in the catalogue's unit. Times currency_value, they are what the shopper was charged.
orders as (
    select
        *,
        case
            when
                magnitude_stored is not null
                and not {{ starloom.is_impossible_currency_value('applied_currency_value') }}
                and not {{ starloom.overflows(
                    'cast(magnitude_stored as double)', 'cast(applied_currency_value as double)', 1
                ) }}
                then cast(applied_currency_value as decimal(19, 8))
        end as charged_per_stored
    from valued
),

printed_rows as (
    select
        shop,
        order_id,
        part,
        amount_stored
    from {{ ref('stg_opencart__order_totals') }}
    where part in ('tax', 'prepaid') and order_id in (select changed_orders.order_id from changed_orders)
    union all
    select
        shop,
        order_id,
        'voucher' as part,
        amount_stored
    from {{ ref('stg_opencart__vouchers_sold') }}
),

-- An invoice rounds each of its rows by itself.
rounded_rows as (
    select
        printed_rows.*,
        {{ starloom.as_invoiced('printed_rows.amount_stored', 'orders') }} as amount
    from printed_rows
    inner join orders on printed_rows.shop = orders.shop and printed_rows.order_id = orders.order_id
),

sums as (
    select
        shop,
        order_id,
        sum(case when part = 'tax' then amount end) as tax,
        sum(case when part = 'prepaid' then -amount end) as prepaid,
        sum(case when part = 'voucher' then amount end) as vouchers_sold
    from rounded_rows
    group by shop, order_id
)

select
    orders.shop,
    orders.order_id,
    orders.order_date,
    orders.order_status_id,
    orders.payment_code,
    orders.invoice_number,
    orders.currency_code,
    orders.shop_rate_currency_code,
    orders.applied_currency_value,
    orders.charged_per_stored,
    orders.decimal_places,
    {% for part, is_known in [
        ('tax', 'orders.has_totals'), ('vouchers_sold', 'true'), ('prepaid', 'orders.has_totals')
    ] -%}
        case
            when orders.charged_per_stored is not null and {{ is_known }}
                then cast(coalesce(sums.{{ part }}, 0) as decimal(19, 4))
        end as {{ part }},
    {% endfor -%}
    cast({{ starloom.as_invoiced('orders.total_stored', 'orders') }} as decimal(19, 4)) as amount_due
from orders
left join sums on orders.shop = sums.shop and orders.order_id = sums.order_id
