select
    order_date as sales_date,
    sum(total_stored) as opencart_total_sales,
    sum(case when not is_revenue then cancelled_stored else 0 end) as cancelled,
    sum(case when not is_revenue then total_stored - cancelled_stored else 0 end) as refunded,
    sum(revenue_stored) as revenue_stored,
    {{ starloom.known_sum('revenue_eur', 'case when is_revenue then orders_without_rate end') }} as revenue_eur,
    {{ starloom.sum_of_counts('orders_without_rate') }} as orders_without_rate,
    {{ starloom.known_sum('revenue', 'orders_left_out') }} as revenue,
    {{ starloom.sum_of_counts('orders_left_out') }} as orders_left_out,
    shop,
    sum(case when is_revenue then prepaid_stored else 0 end) as prepaid,
    sum(case when is_revenue then vouchers_stored else 0 end) as vouchers_sold,
    sum(case when is_revenue then total_stored + prepaid_stored - vouchers_stored - revenue_stored else 0 end)
        as partial_refunds
from {{ ref('int_shop__daily_totals') }}
group by shop, order_date
