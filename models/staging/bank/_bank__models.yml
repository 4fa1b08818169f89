models:
  - name: stg_bank__statements
    description: One row per statement that could be read.
  - name: stg_bank__transactions
    description: One row per entry of such a statement.
