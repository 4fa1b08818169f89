select
    orderid as order_id,
    skus,
    retailername as retailer_name,
    orderdate as order_date
from {{ source('retail', 'orders') }}
