select
    name,
    sum(amount) as total_amount,
    count(*) as batches
from {{ ref('fct_production') }}
group by name
