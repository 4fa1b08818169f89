-- The lines' discounts and the shipping's add up to their order's. Most orders have none, so 0 is not summed.
with amounts as (
    select
        shop,
        order_id,
        discount,
        discount_eur
    from {{ ref('fct_order_lines') }}
    where discount != 0 or discount_eur != 0
    union all
    select
        shop,
        order_id,
        shipping_discount - discount as discount,
        -discount_eur as discount_eur
    from {{ ref('fct_orders') }}
    where (discount != 0 or discount_eur != 0) and total_stored is not null
    union all
    -- No mart has the shipping's discount in EUR.
    select
        orders.shop,
        orders.order_id,
        0 as discount,
        {{ starloom.in_eur('shipping.amount') }} as discount_eur
    from (
        select
            shop,
            order_id,
            sum(discount_stored) as amount
        from {{ ref('int_shop__line_discounts') }}
        where order_line_id is null
        group by shop, order_id
    ) as shipping
    inner join {{ ref('int_shop__orders') }} as orders
        on shipping.shop = orders.shop and shipping.order_id = orders.order_id
    where orders.is_confirmed and orders.total_stored is not null
),

unbalanced as (
    select
        shop,
        order_id
    from amounts
    group by shop, order_id
    having sum(discount) != 0 or sum(discount_eur) != 0
)

-- An order with no lines has nothing to share its discount.
select * from unbalanced
where
    exists (
        select 1 from {{ ref('fct_order_lines') }} as order_lines
        where order_lines.shop = unbalanced.shop and order_lines.order_id = unbalanced.order_id
    )
