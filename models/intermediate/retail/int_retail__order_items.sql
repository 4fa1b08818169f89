with items as (
    select
        orders.order_id,
        listed.item_number,
        trim(listed.item) as sku
    from {{ ref('stg_retail__orders') }} as orders
    cross join {{ starloom.split_list('orders.skus', 'listed') }}
),

skus as (
    select * from {{ ref('stg_retail__skus') }}
)

select
    items.order_id,
    items.item_number,
    items.sku,
    skus.product
from items
left join skus on items.sku = skus.sku
where items.sku != ''
