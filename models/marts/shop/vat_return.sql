{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['shop', 'month_start', 'country', 'tax_name', 'rate'],
    meta={'follows': {'month_start': {'int_shop__tax_entries': 'month_start'}}}
) }}

select
    month_start,
    country,
    tax_name,
    rate,
    sum(taxable_base) as taxable_base,
    sum(tax) as tax,
    count(distinct case when tax is null then order_id end) as orders_left_out,
    shop
from {{ ref('int_shop__tax_entries') }}
where {{ starloom.changed() }}
group by shop, month_start, country, tax_name, rate
