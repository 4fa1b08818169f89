select {{ starloom.problem('payroll', 'employees', 'employee_id', 'no salary', ["'Its total salary is unknown.'"]) }}
from {{ ref('stg_payroll__employees') }}
where salary is null
