with codes as (
    select
        shop,
        product_id,
        min({{ starloom.unescape_html('value') }}) as sku
    from {{ starloom.all_shops('product_code') }}
    where lower(code) = 'sku'
    group by shop, product_id
)

select
    products.shop,
    products.product_id,
    {{ starloom.unescape_html('products.model') }} as model,
    coalesce(codes.sku, {{ starloom.unescape_html('products.sku') }}) as sku,
    {{ starloom.as_amount('products.price') }} as price,
    products.quantity as stock,
    coalesce(products.points > 0, false) as takes_points
from (select * from {{ starloom.all_shops('product') }}) as products
left join codes on products.shop = codes.shop and products.product_id = codes.product_id
