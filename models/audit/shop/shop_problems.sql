{#- These are no CTEs, since DuckDB would read every row of a CTE that is used twice. -#}
{% set orders = ref('int_shop__orders') -%}
{% set order_lines = ref('stg_opencart__order_lines') -%}
{% set unbalanced = ref('int_shop__unbalanced_orders') -%}

select {{ starloom.problem('opencart', 'order', 'order_id', 'no exchange rate', [
    "'There is no rate for '", 'currency_code', "' on '", 'order_date',
    "' or in the 7 days before. Give one under rates in starloom.yml.'"
]) }}
from {{ orders }}
where eur_divisor is null

union all
select {{ starloom.problem('opencart', 'order', 'order_id', 'no amount', [
    "'The total is empty, or currency_value is 0 and the shop has no currency '", 'currency_code', "'.'"
]) }}
from {{ orders }}
where total_charged is null

union all
select {{ starloom.problem('opencart', 'order', 'order_id', 'no date', ["'date_added is empty.'"]) }}
from {{ orders }}
where ordered_at is null

union all
select {{ starloom.problem('opencart', 'order', 'order_id', 'unknown status', [
    "'Status '", 'order_status_id', "' has no name in the shop. It counts as '", 'status_class', "'.'"
]) }}
from {{ orders }}
where is_confirmed and order_status is null

-- Where no line can be read at all, the orders are not at fault.
union all
select {{ starloom.problem('opencart', 'order', 'order_id', 'no lines', ["'The order sells nothing.'"]) }}
from {{ unbalanced }}
where sold is null and exists (select 1 from {{ order_lines }})

union all
select {{ starloom.problem('opencart', 'order', 'order_id', 'lines do not add up', [
    "'The lines come to '", 'sold', "', but the sub-total is '", 'sub_total', "'.'"
]) }}
from {{ unbalanced }}
where lines_differ

union all
select {{ starloom.problem('opencart', 'order', 'order_id', 'totals do not add up', [
    "'The parts come to '", 'all_parts', "', but the total is '", 'total_stored', "'.'"
]) }}
from {{ unbalanced }}
where totals_differ

union all
select {{ starloom.problem('opencart', 'order_product', 'order_lines.order_line_id', 'unknown order', [
    "'There is no order '", 'order_lines.order_id', "'.'"
]) }}
from {{ order_lines }} as order_lines
left join {{ orders }} as orders on order_lines.order_id = orders.order_id
where orders.order_id is null

union all
select {{ starloom.problem('rates', 'file', "concat_ws(', ', " ~ starloom.as_text('rate_date') ~ ', currency_code)',
    'unusable rate', ["'A rate needs a date, a currency and a units_per_eur above 0.'"]
) }}
from {{ ref('stg_rates__file') }}
where coalesce(units_per_eur, 0) <= 0 or rate_date is null or currency_code is null
