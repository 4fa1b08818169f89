sources:
  - name: payroll
    description: A table file of employees.
    loader: starloom
    schema: "{{ target.schema }}"
    config:
      meta:
        domain: payroll
        starloom_labels:
          title: Payroll
          hint: A table of employees and their salaries.
          rank: 10
      loaded_at_query: "{{ starloom.synced_at(this) }}"
      freshness:
        warn_after: {count: 1, period: day}
    tables:
      - name: employees
        identifier: payroll__employees
        description: Employees and their pay.
        config:
          meta: {key: [employee_id], starloom_labels: {record: Employee}}
        columns:
          - {name: employee_id, data_type: bigint, description: "{{ doc('payroll_employee_id') }}"}
          - {name: first_name, data_type: varchar, description: "{{ doc('payroll_first_name') }}"}
          - {name: last_name, data_type: varchar, description: "{{ doc('payroll_last_name') }}"}
          - {name: salary, data_type: "decimal(18,4)", description: "{{ doc('payroll_salary') }}"}
          - {name: bonus, data_type: "decimal(18,4)", description: "{{ doc('payroll_bonus') }}"}
