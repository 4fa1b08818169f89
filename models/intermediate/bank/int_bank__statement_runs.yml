models:
  - name: int_bank__statement_runs
    description: One row per run, which is a series of an account's statements with no gap, with whether it adds up.
    columns:
      - name: account_id
        description: "{{ doc('bank_account_id') }}"
      - name: account
        description: "{{ doc('bank_account') }}"
      - name: currency
        description: "{{ doc('bank_currency') }}"
      - name: starts_on
        description: Its first day.
      - name: ends_on
        description: Its last day.
      - name: balance_reached
        description: Its opening balance and all its transactions.
      - name: disagrees
        description: Whether its last statement closes at another balance, though each balances by itself.
