models:
  - name: payroll_problems
    description: One row per employee with no salary.
    config:
      meta:
        messages:
          no_salary:
            reason: no salary
            text: The salary is empty, or it or the bonus is too large to hold. Its total salary is unknown.
            owner: Correct it at the source.
    columns:
      - name: source
        description: "{{ doc('problem_source') }}"
      - name: table_name
        description: "{{ doc('problem_table_name') }}"
      - name: record
        description: "{{ doc('problem_record') }}"
      - name: reason
        description: "{{ doc('problem_reason') }}"
      - name: detail
        description: "{{ doc('problem_detail') }}"
      - name: code
        description: "{{ doc('problem_code') }}"
      - name: facts
        description: "{{ doc('problem_facts') }}"
