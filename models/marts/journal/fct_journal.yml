models:
  - name: fct_journal
    description: "One row per day and account: the sales and the money in double entry, for an accountant to import."
    config:
      group: journal
      contract: {enforced: "{{ (target.type == 'duckdb') | as_bool }}"}
    data_tests:
      - unique_combination:
          arguments: {columns: [entry_date, account]}
    columns:
      - name: entry_date
        data_type: date
        description: "{{ doc('journal_entry_date') }}"
      - name: account
        data_type: varchar
        description: "{{ doc('journal_account') }}"
      - name: account_code
        data_type: varchar
        description: "{{ doc('journal_account_code') }}"
      - name: debit
        data_type: decimal(28,4)
        description: The sum of the day's debits, in the reporting currency.
      - name: credit
        data_type: decimal(28,4)
        description: The sum of its credits.
      - name: reporting_currency
        data_type: varchar
        description: "{{ doc('reporting_currency') }}"
