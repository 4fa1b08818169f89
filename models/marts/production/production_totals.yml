models:
  - name: production_totals
    description: One row per sweet.
    columns:
      - name: name
        description: The sweet, in upper case.
        data_tests: [unique]
      - name: total_amount
        description: The sum of its batches.
      - name: batches
        description: How many there are.
