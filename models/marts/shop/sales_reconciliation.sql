with orders as (
    select
        cast(ordered_at as date) as sales_date,
        status_class,
        coalesce(total_stored, 0) as total_stored,
        total_eur,
        revenue_eur
    from {{ ref('fct_orders') }}
)

select
    sales_date,
    sum(total_stored) as opencart_total_sales,
    sum(case when status_class = 'cancelled' then total_stored else 0 end) as cancelled,
    sum(case when status_class = 'refunded' then total_stored else 0 end) as refunded,
    sum(case when status_class in ('open', 'complete') then total_stored else 0 end) as revenue_stored,
    coalesce(sum(revenue_eur), 0) as revenue_eur,
    count(*) - count(total_eur) as orders_without_rate
from orders
group by sales_date
