select distinct {{ starloom.problem('retail', 'orders', 'order_id', 'unknown_sku', {'sku': 'sku'}) }}
from {{ ref('int_retail__order_items') }}
where product is null

union all
select {{ starloom.problem('retail', 'orders', 'order_id', 'order_has_no_status') }}
from {{ ref('status_report') }}
where status is null

union all
select {{ starloom.problem('retail', 'orders', 'order_id', 'order_has_no_skus') }}
from {{ ref('status_report') }}
where products is null
