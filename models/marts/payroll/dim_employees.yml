models:
  - name: dim_employees
    description: One row per employee.
    columns:
      - name: employee_id
        description: The id in the payroll file.
        data_tests: [unique, not_null]
      - name: first_name
        description: As the file has it.
      - name: last_name
        description: As the file has it.
      - name: salary
        description: As the file has it.
      - name: bonus
        description: NULL where the cell is empty.
      - name: total_salary
        description: Salary plus bonus. An empty bonus counts as 0, and an empty salary makes it NULL.

unit_tests:
  - name: an_empty_bonus_is_0_and_an_empty_salary_is_not
    model: dim_employees
    given:
      - input: ref('stg_payroll__employees')
        rows: [{employee_id: 1, salary: 100.5, bonus: 20}, {employee_id: 2, salary: 100}, {employee_id: 3, bonus: 20}]
    expect:
      rows:
        - {employee_id: 1, total_salary: 120.5}
        - {employee_id: 2, total_salary: 100}
        - {employee_id: 3, total_salary: null}
