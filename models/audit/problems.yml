models:
  - name: problems
    description: One row per record and reason that needs a person. It goes away once the source is mended.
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
