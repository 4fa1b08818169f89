-- The lines' shares add up to their order's discount. Most orders have none, so only amounts other than 0 are summed.
with amounts as (
    select
        order_id,
        discount_eur as amount
    from {{ ref('fct_order_lines') }}
    where discount_eur != 0
    union all
    select
        order_id,
        -discount_eur as amount
    from {{ ref('fct_orders') }}
    where discount_eur != 0 and total_stored is not null
),

unbalanced as (
    select order_id from amounts
    group by order_id
    having sum(amount) != 0
)

-- An order with no lines has nothing to share its discount.
select order_id from unbalanced
where order_id in (select order_lines.order_id from {{ ref('fct_order_lines') }} as order_lines)
