with shares as (
    select
        order_id,
        sum(discount_eur) as discount_eur
    from {{ ref('fct_order_lines') }}
    group by order_id
)

select orders.order_id
from {{ ref('fct_orders') }} as orders
inner join shares on orders.order_id = shares.order_id
where orders.discount_eur != shares.discount_eur
