models:
  - name: stg_payroll__employees
    description: One row per employee.
