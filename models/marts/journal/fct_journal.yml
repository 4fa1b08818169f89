models:
  - name: fct_journal
    description: "One row per day and account: the sales and the money in double entry, for an accountant to import."
    data_tests:
      - unique_combination:
          arguments: {columns: [entry_date, account]}
    columns:
      - name: entry_date
        description: "{{ doc('journal_entry_date') }}"
      - name: account
        description: "{{ doc('journal_account') }}"
      - name: account_code
        description: "{{ doc('journal_account_code') }}"
      - name: debit
        description: The sum of the day's debits, in the reporting currency.
      - name: credit
        description: The sum of its credits.
      - name: reporting_currency
        description: "{{ doc('reporting_currency') }}"
