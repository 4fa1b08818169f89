# files/employees.csv is as a European Excel saves it: with a title above its header, semicolons, decimal commas and a
# byte order mark. A planted fault: employee 13 has a text for a bonus.
position: 50
headlines:
  Monthly payroll: sum(total_salary) from dim_employees
