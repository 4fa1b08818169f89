models:
  - name: fct_bank_statements
    description: One row per bank statement that balances. One that is in two files counts once.
    columns:
      - name: statement_key
        description: A digest of its account, number, balances and entries.
        data_tests: [unique, not_null]
      - name: account
        description: As the bank writes it.
      - name: currency
        description: The account's currency.
      - name: opening_balance
        description: Negative when overdrawn.
      - name: closing_balance
        description: Negative when overdrawn.
      - name: statement_number
        description: The bank's number for it, with the page if it has one.
      - name: opened_on
        description: The date of the opening balance.
      - name: closed_on
        description: The date of the closing balance.
