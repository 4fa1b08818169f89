models:
  - name: int_payments__statement_days
    description: >
      One row per currency of the bank's statements, with the days for which they would show a shopper's transfer.
    columns:
      - name: currency_code
        description: "{{ doc('bank_currency') }}"
      - name: first_day
        description: The first of those days.
      - name: last_day
        description: The last.
