select
    coupon_code,
    count(*) as orders,
    sum(discount) as discount,
    sum(revenue) as revenue,
    count(case when is_first_revenue then 1 end) as new_customers,
    count(*) - count(revenue) as orders_left_out,
    shop
from {{ ref('fct_order_coupons') }}
group by shop, coupon_code
