models:
  - name: production_totals
    description: One row per sweet.
    config:
      group: production
      contract: {enforced: "{{ (target.type == 'duckdb') | as_bool }}"}
      meta: {typed_by_source: [total_amount]}
    columns:
      - name: name
        data_type: varchar
        description: "{{ doc('production_name') }}"
        data_tests: [unique]
      - name: total_amount
        data_type: decimal(38,2)
        description: The sum of its batches.
      - name: batches
        data_type: bigint
        description: How many there are.
