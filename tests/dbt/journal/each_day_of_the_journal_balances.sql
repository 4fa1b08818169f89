select entry_date
from {{ ref('fct_journal') }}
group by entry_date
having sum(debit) != sum(credit)
