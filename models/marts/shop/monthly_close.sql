select
    months.month_start,
    months.closed_at,
    months.revenue_at_close,
    months.revenue,
    months.revenue - months.revenue_at_close as difference,
    months.orders_left_out,
    settings.reporting_currency,
    months.orders_at_unclear_status,
    months.shop,
    months.net_sales_at_close,
    months.net_sales,
    months.tax_at_close,
    months.tax,
    months.entries_left_out
from {{ ref('int_shop__months') }} as months
cross join {{ ref('stg_settings__general') }} as settings
