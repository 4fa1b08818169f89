-- On each day, `sales` and `tax` take what the ledger has.
with both_sides as (
    select
        entry_date,
        case when account = 'sales' then debit - credit else 0 end as net_sales,
        case when account = 'tax' then debit - credit else 0 end as tax
    from {{ ref('fct_journal') }}
    union all
    select
        entry_date,
        net_sales,
        tax
    from {{ ref('fct_sales_ledger') }}
    where net_sales is not null and entry_date is not null
)

select entry_date
from both_sides
group by entry_date
having sum(net_sales) != 0 or sum(tax) != 0
