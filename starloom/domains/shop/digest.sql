-- name: best_products
-- By what the period's orders brought: after discounts and returns, without tax.
select
    coalesce(arg_max(product_name, order_date), max(model), 'No name') as name,
    label_of(shop) as label,
    sum(quantity) as quantity,
    sum(net_goods) as amount,
    count(*) - count(net_goods) as left_out
from fct_order_lines
where is_revenue and in_period(order_date)
group by shop, product_key
order by amount desc nulls last, quantity desc, name
limit 5;
