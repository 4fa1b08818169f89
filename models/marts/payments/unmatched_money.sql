{% set unpaid = starloom.optional_ref('unpaid_orders') -%}
{% set named_at_the_bank = starloom.optional_ref('int_payments__named_orders') -%}
{% set named_at_providers = starloom.optional_ref('int_providers__named_orders') -%}
{% set age = starloom.days_between('cast(unpaid.ordered_at as date)', 'unmatched.transaction_date') -%}

with unmatched as (
    select * from {{ ref('int_payments__unmatched') }}
)

{%- if unpaid -%}
    ,

    -- An order is likely if its amount is open and it is of the 90 days before, or if the text names it.
    hints as (
        select
            unmatched.transaction_key,
            unmatched.remittance_number,
            unpaid.shop,
            unpaid.order_id,
            2 as place
        from unmatched
        inner join {{ unpaid }} as unpaid
            on unmatched.currency_code = unpaid.currency_code and unmatched.amount = unpaid.amount_open
        where {{ age }} between 0 and 90
        {%- if named_at_the_bank %}
            union all
            select
                named.transaction_key,
                named.remittance_number,
                named.shop,
                named.order_id,
                1 as place
            from {{ named_at_the_bank }} as named
            left join {{ unpaid }} as unpaid on named.shop = unpaid.shop and named.order_id = unpaid.order_id
            where named.is_explicit or unpaid.order_id is not null or named.amount = named.amount_due
        {%- endif %}
        {%- if named_at_providers %}
            union all
            select
                row_key as transaction_key,
                1 as remittance_number,
                shop,
                order_id,
                1 as place
            from {{ named_at_providers }}
        {%- endif %}
    ),

    ranked as (
        select
            transaction_key,
            remittance_number,
            shop,
            order_id,
            row_number() over (
                partition by transaction_key, remittance_number order by min(place) asc, order_id desc, shop asc
            ) as place
        from hints
        group by transaction_key, remittance_number, shop, order_id
    ),

    likely as (
        select
            {{ starloom.joinable_text('transaction_key') }} as transaction_key,
            remittance_number,
            {{ starloom.order_list() }} as orders
        from ranked
        where place <= 5
        group by transaction_key, remittance_number
    )
{%- endif %}

select
    unmatched.source,
    unmatched.transaction_date,
    unmatched.currency_code,
    unmatched.amount,
    unmatched.description,
    {{ 'likely.orders' if unpaid else starloom.typed_null('varchar') }} as likely_orders,
    unmatched.transaction_key,
    unmatched.remittance_number
from unmatched
{% if unpaid -%}
    left join likely
        on unmatched.transaction_key = likely.transaction_key and unmatched.remittance_number = likely.remittance_number
{% endif -%}
