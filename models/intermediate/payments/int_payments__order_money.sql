{% set bank = starloom.optional_ref('fct_order_payments') -%}
{% set providers = starloom.optional_ref('int_providers__order_payments') -%}

{% if bank -%}
    select
        shop,
        order_id,
        'bank' as source,
        transaction_key,
        booking_date as transaction_date,
        amount,
        false as is_refund
    from {{ bank }}
    union all
    select
        shop,
        order_id,
        'bank' as source,
        transaction_key,
        booking_date as transaction_date,
        amount,
        true as is_refund
    from {{ starloom.optional_ref('int_payments__refunds_sent') }}
    {{ 'union all' if providers }}
{% endif -%}
{% if providers -%}
    select
        shop,
        order_id,
        provider as source,
        row_key as transaction_key,
        transaction_date,
        amount,
        is_refund
    from {{ providers }}
{% endif -%}
