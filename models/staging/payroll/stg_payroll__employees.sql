select
    employee_id,
    first_name,
    last_name,
    salary,
    bonus
from {{ source('payroll', 'employees') }}
