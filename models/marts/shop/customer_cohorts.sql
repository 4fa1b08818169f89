with aged as (
    select
        *,
        12 * (extract(year from order_date) - extract(year from first_month))
        + extract(month from order_date) - extract(month from first_month) as age_months
    from {{ ref('int_shop__daily_totals') }}
    where is_revenue
),

totals as (
    select
        shop,
        first_month,
        age_months,
        {{ starloom.sum_of_counts('first_in_month_orders') }} as customers,
        {{ starloom.known_sum('revenue_eur', 'orders_without_rate') }} as revenue_eur,
        {{ starloom.sum_of_counts('orders_without_rate') }} as orders_without_rate,
        {{ starloom.known_sum('revenue', 'orders_left_out') }} as revenue,
        {{ starloom.sum_of_counts('orders_left_out') }} as orders_left_out
    from aged
    group by shop, first_month, age_months
)

select
    first_month,
    age_months,
    customers,
    revenue_eur,
    orders_without_rate,
    revenue,
    orders_left_out,
    max(case when age_months = 0 then customers end) over (partition by shop, first_month) as cohort_size,
    shop
from totals
