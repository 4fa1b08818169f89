{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['shop', 'order_id', 'return_id', 'order_total_id'],
    meta={'follows': {'order_id': {
        'int_shop__invoices': 'order_id',
        'int_shop__order_tax_rates': 'order_id',
        'int_shop__returned_lines': 'order_id',
    }}}
) }}

with invoices as (
    select * from {{ ref('int_shop__invoices') }}
    where {{ starloom.changed() }}
),

taxes as (
    select
        rates.*,
        {{ starloom.as_invoiced('rates.amount_stored', 'invoices') }} as tax_charged,
        {{ starloom.as_invoiced('rates.base_stored', 'invoices') }} as base_charged,
        invoices.decimal_places
    from {{ ref('int_shop__order_tax_rates') }} as rates
    inner join invoices on rates.shop = invoices.shop and rates.order_id = invoices.order_id
),

sums as (
    select
        shop,
        order_id,
        sum(case when not is_stacked then base_charged end) as base_charged,
        sum(case when rate is null then amount_stored end) as without_rate,
        count(*) as taxes,
        count(case when rate is null and not is_fixed then 1 end) as unknown_rates
    from taxes
    group by shop, order_id
),

rests as (
    select
        invoices.*,
        invoices.amount_due + invoices.prepaid - invoices.vouchers_sold - invoices.tax - coalesce(sums.base_charged, 0)
            as base_charged,
        -- The invoice rounds each row, which can leave a few of its smallest unit. The shop's own rounding is below a
        -- hundredth of the catalogue's unit.
        case
            when sums.base_charged is not null
                then
                    (sums.taxes + 1.5) / power(10, invoices.decimal_places)
                    + cast(invoices.charged_per_stored as double) / 100
        end as rounding,
        coalesce(sums.unknown_rates, 0) = 0 and invoices.tax is not null as is_untaxed
    from invoices
    left join sums on invoices.shop = sums.shop and invoices.order_id = sums.order_id
),

returned_lines as (
    select * from {{ ref('int_shop__returned_lines') }}
    where is_refunded and {{ starloom.changed() }}
),

-- A returned line takes the percentages that it bears. The taxes with no rate share the rest of its tax.
returned_parts as (
    select
        returned_lines.shop,
        returned_lines.order_id,
        returned_lines.return_id,
        taxes.order_total_id,
        case
            when taxes.rate is not null then cast(returned_lines.base_stored as double) * taxes.rate / 100
            else
                (returned_lines.tax_stored - cast(returned_lines.base_stored as double) * returned_lines.rate / 100)
                * taxes.amount_stored / nullif(sums.without_rate, 0)
        end as tax,
        case when taxes.rate is not null then returned_lines.base_stored else 0 end as base
    from returned_lines
    inner join taxes on returned_lines.shop = taxes.shop and returned_lines.order_id = taxes.order_id
    inner join sums on returned_lines.shop = sums.shop and returned_lines.order_id = sums.order_id
    where taxes.rate is null or returned_lines.tax_percent between taxes.lowest and taxes.highest
    union all
    select
        shop,
        order_id,
        return_id,
        0 as order_total_id,
        0 as tax,
        case when rate = 0 then net_stored else net_stored - base_stored end as base
    from returned_lines
    where rate = 0 or net_stored != base_stored
),

returned as (
    select
        shop,
        order_id,
        return_id,
        order_total_id,
        {{ starloom.as_amount('sum(tax)') }} as tax,
        {{ starloom.as_amount('sum(base)') }} as base
    from returned_parts
    group by shop, order_id, return_id, order_total_id
)

select
    shop,
    order_id,
    {{ starloom.typed_null('bigint') }} as return_id,
    order_total_id,
    tax_name,
    rate,
    is_stacked,
    decimal_places,
    tax_charged,
    base_charged
from taxes
union all
select
    shop,
    order_id,
    null as return_id,
    0 as order_total_id,
    null as tax_name,
    case when is_untaxed then 0 end as rate,
    false as is_stacked,
    decimal_places,
    0 as tax_charged,
    base_charged
from rests
where rounding is null or abs(base_charged) > rounding
union all
select
    returned.shop,
    returned.order_id,
    returned.return_id,
    returned.order_total_id,
    {% for column in ('tax_name', 'rate', 'is_stacked', 'decimal_places') -%}
        null as {{ column }},
    {% endfor -%}
    {{ starloom.as_invoiced('returned.tax', 'invoices') }} as tax_charged,
    {{ starloom.as_invoiced('returned.base', 'invoices') }} as base_charged
from returned
inner join invoices on returned.shop = invoices.shop and returned.order_id = invoices.order_id
