-- vat_return and tax_by_quarter have the ledger's tax in each shop, and in each month or quarter.
with months as (
    select
        shop,
        entry_month as month_start,
        quarter_start,
        sum(tax) as tax,
        sum(tax_charged) as tax_charged
    from {{ ref('fct_sales_ledger') }}
    group by shop, entry_month, quarter_start
),

amounts as (
    {% for summary, period, amount in [
        (ref('vat_return'), 'month_start', 'tax'),
        (ref('tax_by_quarter'), 'quarter_start', 'tax'),
        (ref('tax_by_quarter'), 'quarter_start', 'tax_charged'),
    ] -%}
        {{ 'union all' if not loop.first }}
        select
            {{ loop.index }} as comparison,
            shop,
            {{ period }} as period_start,
            {{ amount }} as amount
        from months
        union all
        select
            {{ loop.index }} as comparison,
            shop,
            {{ period }} as period_start,
            -{{ amount }} as amount
        from {{ summary }}
    {% endfor %}
)

select
    comparison,
    shop,
    period_start,
    sum(amount) as difference
from amounts
group by comparison, shop, period_start
having sum(amount) != 0
