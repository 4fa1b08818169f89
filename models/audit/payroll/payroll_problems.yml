models:
  - name: payroll_problems
    description: One row per employee with no salary.
