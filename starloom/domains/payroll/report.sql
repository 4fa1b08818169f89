-- name: payroll
select
    count(total_salary) as employees,
    sum(total_salary) as total,
    count(*) - count(total_salary) as without_salary,
    (select count(*) from problems where source = 'payroll' and table_name != '' and code != 'no_salary')
        as other_problems
from dim_employees;
