models:
  - name: dim_branch_history
    description: One row per branch and span of time in one city, since Starloom first loaded it. Names are today's.
    config:
      group: dealer
      contract: {enforced: "{{ (target.type == 'duckdb') | as_bool }}"}
    data_tests:
      - starloom.unique_combination:
          arguments: {columns: [branch_id, valid_from]}
    columns:
      - name: branch_id
        data_type: bigint
        description: "{{ doc('dealer_branch_id') }}"
      - name: branch
        data_type: varchar
        description: "{{ doc('dealer_branch') }}"
      - name: city
        data_type: varchar
        description: "{{ doc('dealer_city') }}"
      - name: country
        data_type: varchar
        description: "{{ doc('dealer_country') }}"
      - name: valid_from
        data_type: timestamp
        description: "{{ doc('dealer_valid_from') }}"
      - name: valid_to
        data_type: timestamp
        description: "{{ doc('dealer_valid_to') }}"
