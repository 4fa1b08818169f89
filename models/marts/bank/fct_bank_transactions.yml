models:
  - name: fct_bank_transactions
    description: One row per entry of the statements that balance, however many of them have it. A batch is one entry.
    config:
      group: bank
      contract: {enforced: "{{ (target.type == 'duckdb') | as_bool }}"}
      meta: {typed_by_source: [amount]}
    columns:
      - name: transaction_key
        data_type: varchar
        description: "{{ doc('bank_transaction_key') }}"
        data_tests: [unique, not_null]
      - name: statement_key
        data_type: varchar
        description: "{{ doc('bank_counted_statement_key') }}"
        data_tests:
          - relationships:
              arguments: {to: ref('fct_bank_statements'), field: statement_key}
      - name: account
        data_type: varchar
        description: "{{ doc('bank_account') }}"
      - name: value_date
        data_type: date
        description: "{{ doc('bank_value_date') }}"
      - name: amount
        data_type: decimal(18,4)
        description: "{{ doc('bank_amount') }}"
      - name: description
        data_type: varchar
        description: "{{ doc('bank_description') }}"
      - name: currency
        data_type: varchar
        description: "{{ doc('bank_currency') }}"
      - name: booking_date
        data_type: date
        description: "{{ doc('bank_booking_date') }}"
      - name: reference
        data_type: varchar
        description: "{{ doc('bank_reference') }}"
      - name: counterparty_name
        data_type: varchar
        description: "{{ doc('bank_counterparty_name') }}"
      - name: counterparty_account
        data_type: varchar
        description: "{{ doc('bank_counterparty_account') }}"
