select
    shop,
    month_start,
    currency as reporting_currency,
    revenue as revenue_at_close
from {{ source('settings', 'closed_months') }}
