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

unit_tests:
  - name: a_fee_in_a_row_of_its_own_counts
    model: daily_fees
    given:
      - input: ref('int_journal__money')
        rows:
          - {entry_date: 2025-06-02, source: stripe, fees: 3, other_account: unmatched, other: -100}
          - {entry_date: 2025-06-02, source: stripe, fees: 0, other_account: fees, other: 15}
          - {entry_date: 2025-06-02, source: stripe, fees: null, other_account: unmatched, other: null}
    expect:
      rows: [{entry_date: 2025-06-02, source: stripe, fees: 18, transactions_left_out: 1}]
