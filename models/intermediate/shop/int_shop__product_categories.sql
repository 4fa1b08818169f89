with memberships as (
    select * from {{ ref('stg_opencart__product_categories') }}
    where product_id is not null
),

categories as (
    select * from {{ ref('stg_opencart__categories') }}
),

category_names as (
    {{ starloom.names_in_admin_language(ref('stg_opencart__category_names'), 'category_id', 'category') }}
),

-- One category per product keeps totals by category from counting a sale twice.
ranked as (
    select
        memberships.shop,
        memberships.product_id,
        category_names.category,
        row_number() over (
            partition by memberships.shop, memberships.product_id
            order by case when categories.parent_id is null then 1 else 0 end, memberships.category_id
        ) as preference
    from memberships
    inner join category_names
        on memberships.shop = category_names.shop and memberships.category_id = category_names.category_id
    left join categories on memberships.shop = categories.shop and memberships.category_id = categories.category_id
)

select
    shop,
    product_id,
    category
from ranked
where preference = 1
