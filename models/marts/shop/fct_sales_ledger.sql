{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['shop', 'order_id', 'entry_number'],
    meta={
        'follows': {'order_id': {
            'int_shop__orders': 'order_id',
            'int_shop__invoices': 'order_id',
            'int_shop__order_events': 'order_id',
        }},
        'indexed': ['entry_date', 'entry_month', 'quarter_start'],
    }
) }}

{% set parts = ['tax', 'vouchers_sold', 'prepaid', 'amount_due'] -%}

-- An entry is what it adds less what it takes. A sale adds its invoice. A later entry adds what had been taken back
-- before it, and takes what has been after it, so the entries of a whole refund come to exactly 0 in any currency.
with entries as (
    select
        shop,
        order_id,
        1 as entry_number,
        order_date as entry_date,
        'sale' as entry_type,
        {% for part in parts -%}
            {{ part }} as {{ part }}_added,
            0 as {{ part }}_taken,
        {% endfor -%}
        null as stated_by,
        null as return_id
    from {{ ref('int_shop__invoices') }}
    where {{ starloom.changed() }}
    union all
    select
        shop,
        order_id,
        entry_number,
        entry_date,
        entry_type,
        {% for part in parts -%}
            {{ part }}_before as {{ part }}_added,
            {{ part }}_after as {{ part }}_taken,
        {% endfor -%}
        stated_by,
        return_id
    from {{ ref('int_shop__order_events') }}
    where entry_number > 1 and {{ starloom.changed() }}
),

-- Every entry of an order is converted at its sale's rate. Most amounts are 0, and are spared the division.
converted as (
    select
        entries.*,
        {% for part in parts %}{% for amount in (part ~ '_added', part ~ '_taken') -%}
            case
                when orders.divisor is not null and entries.{{ amount }} = 0 then 0
                else {{ starloom.convert('entries.' ~ amount, 'orders.reporting_per_charged', 'orders.divisor') }}
            end as {{ amount }}_converted,
        {% endfor %}{% endfor -%}
        {{ starloom.currency_places('orders.reporting_currency') }} as reporting_places,
        orders.store_id,
        orders.currency_code
    from entries
    inner join {{ ref('int_shop__orders') }} as orders
        on entries.shop = orders.shop and entries.order_id = orders.order_id
    where orders.was_sold
),

amounts as (
    select
        *,
        {% for part in parts -%}
            {{ part }}_added - {{ part }}_taken as {{ part }}_charged,
            {{ starloom.round_to(part ~ '_added_converted', 'reporting_places') }}
            - {{ starloom.round_to(part ~ '_taken_converted', 'reporting_places') }} as {{ part }},
        {% endfor -%}
        case
            when entry_type = 'sale' then null
            when stated_by is not null then 'stated'
            when return_id is not null then 'return'
            else 'status'
        end as refund_basis
    from converted
)

select
    shop,
    order_id,
    entry_number,
    entry_date,
    entry_type,
    refund_basis,
    stated_by,
    return_id,
    store_id,
    currency_code,
    {% for ending in ('_charged', '') -%}
        cast(
            prepaid{{ ending }} + amount_due{{ ending }} - tax{{ ending }} - vouchers_sold{{ ending }} as decimal(19, 4)
        ) as net_sales{{ ending }},
        {% for part in parts -%}
            cast({{ part }}{{ ending }} as decimal(19, 4)) as {{ part }}{{ ending }},
        {% endfor -%}
    {% endfor -%}
    {{ starloom.month_of('entry_date') }} as entry_month,
    {{ starloom.quarter_of('entry_date') }} as quarter_start
from amounts
