with ranked as (
    select
        upper(trim(code)) as currency_code,
        value as present_value,
        row_number() over (partition by upper(trim(code)) order by currency_id desc) as recency
    from {{ source('opencart', 'currency') }}
)

-- Where a code is listed twice OpenCart keeps the last row, and it reads a value of 0 as no conversion.
select
    currency_code,
    coalesce(nullif(present_value, 0), 1) as currency_value
from ranked
where recency = 1
