models:
  - name: daily_fees
    description: >
      One row per day and payment provider or bank that took fees. They add up to the account `fees` of `fct_journal`.
    config:
      group: journal
      contract: {enforced: "{{ (target.type == 'duckdb') | as_bool }}"}
    data_tests:
      - starloom.unique_combination:
          arguments: {columns: [entry_date, source]}
    columns:
      - name: entry_date
        data_type: date
        description: "{{ doc('journal_entry_date') }}"
      - name: source
        data_type: varchar
        description: "`paypal`, `stripe` or `bank`."
      - name: fees
        data_type: decimal(38,4)
        description: What it took, less any that it gave back, in the reporting currency. NULL where there is no rate.
      - name: transactions_left_out
        data_type: bigint
        description: Its transactions with no rate, whose fees are not in that.
