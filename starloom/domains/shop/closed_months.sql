-- name: kept
-- Format 2 had one shop, and only revenue. The union gives its tables the columns that they lack.
select coalesce(shop, 'opencart'), month_start, currency, revenue, net_sales, tax
from (from raw.settings__closed_months union all by name (select null as shop, null as net_sales, null as tax limit 0))

-- name: published
select
    coalesce(shop, 'opencart'), month_start, reporting_currency, revenue_at_close, net_sales_at_close, tax_at_close
from (
    from monthly_close
    union all by name
    (select null as shop, null as net_sales_at_close, null as tax_at_close limit 0)
)
where closed_at is not null

-- name: waiting
from (from monthly_close union all by name select 0 as orders_at_unclear_status)
where closed_at is null and orders_at_unclear_status > 0
