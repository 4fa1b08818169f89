{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['shop', 'product_id'],
    meta={'follows': {'product_id': {'opencart.order_product': 'coalesce(product_id, 0)'}}}
) }}

with last_lines as (
    select
        shop,
        product_id,
        max(order_line_id) as order_line_id
    from {{ ref('stg_opencart__order_lines') }}
    where {{ starloom.changed() }}
    group by shop, product_id
)

-- Product 0 stands for many, and has no name.
select
    last_lines.shop,
    last_lines.product_id,
    case when last_lines.product_id != 0 then order_lines.product_name end as product_name,
    case when last_lines.product_id != 0 then order_lines.model end as model
from last_lines
inner join {{ ref('stg_opencart__order_lines') }} as order_lines
    on last_lines.shop = order_lines.shop and last_lines.order_line_id = order_lines.order_line_id
