select
    order_date as sales_date,
    sum(total_stored) as opencart_total_sales,
    sum(case when not is_revenue then total_stored - refunded_stored else 0 end) as cancelled,
    sum(refunded_stored) as refunded,
    sum(case when is_revenue then total_stored else 0 end) as revenue_stored,
    sum(revenue_eur) as revenue_eur,
    {{ starloom.sum_of_counts('orders_without_rate') }} as orders_without_rate,
    sum(revenue) as revenue,
    {{ starloom.sum_of_counts('orders_left_out') }} as orders_left_out,
    shop
from {{ ref('int_shop__daily_totals') }}
group by shop, order_date
