select
    shop,
    month_start,
    currency as reporting_currency,
    revenue as revenue_at_close,
    net_sales as net_sales_at_close,
    tax as tax_at_close
from {{ source('settings', 'closed_months') }}
