models:
  - name: int_bank__entries
    description: One row per entry of a statement that balances, with the account's balance before it.
    columns:
      - name: entry_key
        description: "{{ doc('bank_entry_key') }}"
      - name: statement_key
        description: "{{ doc('bank_statement_key') }}"
      - name: account_id
        description: "{{ doc('bank_account_id') }}"
      - name: export_id
        description: "{{ doc('bank_export_id') }}"
      - name: file_format
        description: "{{ doc('bank_file_format') }}"
      - name: entry_order
        description: A number that puts the entries of an export in order.
      - name: value_date
        description: "{{ doc('bank_value_date') }}"
      - name: amount
        description: "{{ doc('bank_amount') }}"
      - name: wording
        description: "{{ doc('bank_wording') }}"
      - name: has_booking_dates
        description: Whether every entry of its statement has a booking date.
      - name: entry_day
        description: "{{ doc('bank_entry_day') }}"
      - name: balance_before
        description: The statement's opening balance, and its entries before this one.
