select {{ starloom.problem('payroll', 'employees', 'employee_id', 'no_salary') }}
from {{ ref('stg_payroll__employees') }}
where not is_pay_known
