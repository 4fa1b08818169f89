models:
  - name: dim_employees
    description: One row per employee.
    config:
      group: payroll
      contract: {enforced: "{{ (target.type == 'duckdb') | as_bool }}"}
    columns:
      - name: employee_id
        data_type: bigint
        description: "{{ doc('payroll_employee_id') }}"
        data_tests: [unique, not_null]
      - name: first_name
        data_type: varchar
        description: "{{ doc('payroll_first_name') }}"
      - name: last_name
        data_type: varchar
        description: "{{ doc('payroll_last_name') }}"
      - name: salary
        data_type: decimal(18,4)
        description: "{{ doc('payroll_salary') }}"
      - name: bonus
        data_type: decimal(18,4)
        description: "{{ doc('payroll_bonus') }}"
      - name: total_salary
        data_type: decimal(20,4)
        description: Salary plus bonus. An empty bonus counts as 0, and an empty salary makes it NULL.

unit_tests:
  - name: an_empty_bonus_is_0_and_an_empty_salary_is_not
    model: dim_employees
    given:
      - input: ref('stg_payroll__employees')
        rows:
          - {employee_id: 1, salary: 100.5, bonus: 20, is_pay_known: true}
          - {employee_id: 2, salary: 100, is_pay_known: true}
          - {employee_id: 3, bonus: 20, is_pay_known: false}
    expect:
      rows:
        - {employee_id: 1, total_salary: 120.5}
        - {employee_id: 2, total_salary: 100}
        - {employee_id: 3, total_salary: null}
