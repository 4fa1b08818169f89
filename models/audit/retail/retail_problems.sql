select distinct {{ starloom.problem('retail', 'orders', 'order_id', 'unknown SKU', [
    "'There is no product for SKU '", 'sku', "'.'"
]) }}
from {{ ref('int_retail__order_items') }}
where product is null

union all
select {{ starloom.problem('retail', 'orders', 'order_id', 'no status', ["'ORDER_STATUS has none for it.'"]) }}
from {{ ref('status_report') }}
where status is null

union all
select {{ starloom.problem('retail', 'orders', 'order_id', 'no SKUs', ["'Its list of SKUs is empty.'"]) }}
from {{ ref('status_report') }}
where products is null
