models:
  - name: dim_customer_history
    description: One row per customer and span of time in one category, since Starloom first loaded the CRM.
    config:
      group: dealer
      contract: {enforced: "{{ (target.type == 'duckdb') | as_bool }}"}
    data_tests:
      - starloom.unique_combination:
          arguments: {columns: [customer_id, valid_from]}
    columns:
      - name: customer_id
        data_type: bigint
        description: "{{ doc('dealer_customer_id') }}"
      - name: category_id
        data_type: bigint
        description: "{{ doc('dealer_category_id') }}"
      - name: category
        data_type: varchar
        description: "{{ doc('dealer_category') }}"
      - name: valid_from
        data_type: timestamp
        description: "{{ doc('dealer_valid_from') }}"
      - name: valid_to
        data_type: timestamp
        description: "{{ doc('dealer_valid_to') }}"
