{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['shop', 'order_id', 'entry_number', 'order_total_id'],
    meta={
        'follows': {'order_id': {
            'fct_sales_ledger': 'order_id',
            'int_shop__orders': 'order_id',
            'int_shop__invoiced_taxes': 'order_id',
            'int_shop__order_events': 'order_id',
            'int_shop__partial_refunds': 'order_id',
        }},
        'indexed': ['month_start', 'quarter_start'],
    }
) }}

{#- Each amount of the result, with the ledger's amount that it is a share of, its weight and its decimal places. #}
{% set shared = [
    ('tax_charged', 'tax_charged', 'tax', 'decimal_places'),
    ('tax', 'tax', 'tax', 'reporting_places'),
    ('taxable_base', 'net_sales', 'base', 'reporting_places'),
] -%}

with entries as (
    select
        {% for _, amount, _, _ in shared -%}
            cast(sum(ledger.{{ amount }}) over so_far as decimal(19, 4)) as {{ amount }}_balance,
        {% endfor -%}
        ledger.*
    from {{ ref('fct_sales_ledger') }} as ledger
    where {{ starloom.changed() }}
    window so_far as (partition by ledger.shop, ledger.order_id order by ledger.entry_number)
),

taxes as (
    select * from {{ ref('int_shop__invoiced_taxes') }}
    where {{ starloom.changed() }}
),

-- What the returns up to each entry have taken from each tax.
returned as (
    select
        taxes.shop,
        taxes.order_id,
        taxes.order_total_id,
        events.entry_number,
        sum(taxes.tax_charged) as tax_charged,
        sum(taxes.base_charged) as base_charged
    from taxes
    inner join {{ ref('int_shop__partial_refunds') }} as refunds
        on taxes.shop = refunds.shop and taxes.order_id = refunds.order_id and taxes.return_id = refunds.return_id
    inner join {{ ref('int_shop__order_events') }} as events
        on
            refunds.shop = events.shop and refunds.order_id = events.order_id
            and refunds.refund_number <= events.refunds_so_far
    group by taxes.shop, taxes.order_id, taxes.order_total_id, events.entry_number
),

-- A row's weight is what the invoice has in it, less what the returns so far have taken.
weighted as (
    select
        entries.shop,
        entries.order_id,
        entries.entry_number,
        entries.entry_month as month_start,
        entries.quarter_start,
        entries.currency_code,
        {% for _, amount, _, _ in shared -%}
            entries.{{ amount }}_balance,
        {% endfor -%}
        {% for weight in ('tax', 'base') -%}
            coalesce(sold.{{ weight }}_charged, 0) - coalesce(returned.{{ weight }}_charged, 0) as {{ weight }}_weight,
        {% endfor -%}
        sold.order_total_id,
        sold.tax_name,
        sold.rate,
        sold.is_stacked,
        sold.decimal_places
    from entries
    inner join taxes as sold on entries.shop = sold.shop and entries.order_id = sold.order_id and sold.return_id is null
    left join returned
        on
            entries.shop = returned.shop and entries.order_id = returned.order_id
            and entries.entry_number = returned.entry_number and sold.order_total_id = returned.order_total_id
),

running as (
    select
        *,
        sum(tax_weight) over in_turn as tax_so_far,
        sum(tax_weight) over in_entry as tax_whole,
        case
            when is_stacked then base_weight else sum(case when is_stacked then 0 else base_weight end) over in_turn
        end as base_so_far,
        sum(case when is_stacked then 0 else base_weight end) over in_entry as base_whole,
        order_total_id = max(order_total_id) over in_entry as is_last
    from weighted
    window
        in_entry as (partition by shop, order_id, entry_number),
        in_turn as (partition by shop, order_id, entry_number order by order_total_id)
),

-- After each entry the rows share the order's balance. So they tie to the ledger, and are all 0 after a whole refund.
shares as (
    select
        running.*,
        {% for name, amount, weight, _ in shared -%}
            {% set balance, so_far, whole = amount ~ '_balance', weight ~ '_so_far', weight ~ '_whole' -%}
            {{ starloom.running_share(balance, so_far, whole, 'is_last') }} as {{ name }}_to,
            {{ starloom.running_share(balance, so_far ~ ' - ' ~ weight ~ '_weight', whole) }} as {{ name }}_from,
        {% endfor -%}
        {{ starloom.currency_places('orders.reporting_currency') }} as reporting_places,
        coalesce(orders.shipping_country, orders.country) as country
    from running
    inner join {{ ref('int_shop__orders') }} as orders
        on running.shop = orders.shop and running.order_id = orders.order_id
    {{ starloom.compute_once() }}
),

balances as (
    select
        {% for name, _, _, places in shared -%}
            {{ starloom.round_to('shares.' ~ name ~ '_to', 'shares.' ~ places) }}
            - {{ starloom.round_to('shares.' ~ name ~ '_from', 'shares.' ~ places) }} as {{ name }}_after,
        {% endfor -%}
        shares.*
    from shares
),

changes as (
    select
        {% for name, _, _, _ in shared -%}
            cast(balances.{{ name }}_after - coalesce(lag(balances.{{ name }}_after) over so_far, 0) as decimal(19, 4))
                as {{ name }},
        {% endfor -%}
        balances.*
    from balances
    window so_far as (
        partition by balances.shop, balances.order_id, balances.order_total_id order by balances.entry_number
    )
)

select
    shop,
    order_id,
    entry_number,
    order_total_id,
    month_start,
    quarter_start,
    country,
    currency_code,
    tax_name,
    rate,
    case when rate is not null then taxable_base end as taxable_base,
    tax_charged,
    tax
from changes
where tax is null or tax != 0 or tax_charged != 0 or (rate is not null and taxable_base != 0)
