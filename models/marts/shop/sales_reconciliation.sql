select
    order_date as sales_date,
    sum(total_stored) as opencart_total_sales,
    sum(cancelled_stored) as cancelled,
    sum(refunded_stored) as refunded,
    sum(revenue_stored) as revenue_stored,
    sum(revenue_eur) as revenue_eur,
    {{ starloom.sum_of_counts('orders_without_rate') }} as orders_without_rate
from {{ ref('int_shop__daily_totals') }}
group by order_date
