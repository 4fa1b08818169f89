-- The lines' shares add up to their order's discount. Most orders have none, so only amounts other than 0 are summed.
with amounts as (
    select
        shop,
        order_id,
        discount_eur as amount
    from {{ ref('fct_order_lines') }}
    where discount_eur != 0
    union all
    select
        shop,
        order_id,
        -discount_eur as amount
    from {{ ref('fct_orders') }}
    where discount_eur != 0 and total_stored is not null
),

unbalanced as (
    select
        shop,
        order_id
    from amounts
    group by shop, order_id
    having sum(amount) != 0
)

-- An order with no lines has nothing to share its discount.
select * from unbalanced
where
    exists (
        select 1 from {{ ref('fct_order_lines') }} as order_lines
        where order_lines.shop = unbalanced.shop and order_lines.order_id = unbalanced.order_id
    )
    and not exists (
        select 1 from {{ ref('int_shop__line_discounts') }} as shares
        where shares.shop = unbalanced.shop and shares.order_id = unbalanced.order_id and shares.order_line_id is null
    )
