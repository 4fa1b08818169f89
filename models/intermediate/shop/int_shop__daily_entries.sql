{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['shop', 'entry_date', 'store_id'],
    meta={'follows': {'entry_date': {'fct_sales_ledger': 'entry_date'}}}
) }}

select
    shop,
    entry_date,
    store_id,
    sum(net_sales) as net_sales,
    sum(tax) as tax,
    case
        when count(case when entry_type = 'refund' then 1 end) = 0 then 0
        else sum(case when entry_type = 'refund' then net_sales end)
    end as refunds,
    count(*) - count(net_sales) as entries_left_out
from {{ ref('fct_sales_ledger') }}
where {{ starloom.changed() }}
group by shop, entry_date, store_id
