-- The queries of a shop's page. Each is named after the mart that it reads, and runs on the target.

-- name: fct_orders
select order_status_id, order_status, status_class, count(*)
from {mart}
where shop = {shop}
group by order_status_id, order_status, status_class
order by order_status_id

-- name: monthly_close
select month_start from {mart} where shop = {shop} and closed_at is not null order by month_start desc
