models:
  - name: fct_bank_statements
    description: >
      One row per bank statement that balances. One that is in two files counts once, but statements can overlap.
    config:
      group: bank
      contract: {enforced: "{{ (target.type == 'duckdb') | as_bool }}"}
      meta: {typed_by_source: [opening_balance, closing_balance]}
    columns:
      - name: statement_key
        data_type: varchar
        description: "{{ doc('bank_statement_key') }}"
        data_tests: [unique, not_null]
      - name: account
        data_type: varchar
        description: "{{ doc('bank_account') }}"
      - name: currency
        data_type: varchar
        description: "{{ doc('bank_currency') }}"
      - name: opening_balance
        data_type: decimal(18,4)
        description: "{{ doc('bank_opening_balance') }}"
      - name: closing_balance
        data_type: decimal(18,4)
        description: "{{ doc('bank_closing_balance') }}"
      - name: statement_number
        data_type: varchar
        description: "{{ doc('bank_statement_number') }}"
      - name: opened_on
        data_type: date
        description: "{{ doc('bank_opened_on') }}"
      - name: closed_on
        data_type: date
        description: "{{ doc('bank_closed_on') }}"
      - name: is_latest
        data_type: boolean
        description: Whether it is the account's last statement, whose closing balance is the last that is known.
