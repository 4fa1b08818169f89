{{ config(
    materialized='incremental', incremental_strategy='merge', unique_key=['shop', 'product_id'], meta={'follows': {}}
) }}

with products as (
    select * from {{ ref('stg_opencart__products') }}
),

product_names as (
    {{ starloom.names_in_admin_language(ref('stg_opencart__product_names'), 'product_id', 'product_name') }}
),

categories as (
    select * from {{ ref('int_shop__product_categories') }}
),

last_lines as (
    select * from {{ ref('int_shop__last_lines') }}
),

last_sales as (
    select
        shop,
        product_id,
        max(last_sold_on) as last_sold_on
    from {{ ref('product_sales') }}
    group by shop, product_id
),

product_ids as (
    select
        shop,
        product_id
    from products
    union distinct
    select
        shop,
        product_id
    from last_lines
)

-- A product that was deleted is known by the last line that sold it.
select
    product_ids.product_id,
    coalesce(product_names.product_name, last_lines.product_name) as product_name,
    coalesce(products.model, last_lines.model) as model,
    categories.category,
    products.product_id is null as is_deleted,
    products.sku,
    products.price,
    products.stock,
    last_sales.last_sold_on,
    product_ids.shop
from product_ids
left join products on product_ids.shop = products.shop and product_ids.product_id = products.product_id
left join product_names on product_ids.shop = product_names.shop and product_ids.product_id = product_names.product_id
left join categories on product_ids.shop = categories.shop and product_ids.product_id = categories.product_id
left join last_lines on product_ids.shop = last_lines.shop and product_ids.product_id = last_lines.product_id
left join last_sales on product_ids.shop = last_sales.shop and product_ids.product_id = last_sales.product_id
where {{ starloom.changed() }}
