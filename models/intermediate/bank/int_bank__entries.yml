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
      - name: full_description
        description: "{{ doc('bank_full_description') }}"
      - name: has_booking_dates
        description: Whether every entry of its statement has a booking date.
      - name: entry_day
        description: "{{ doc('bank_entry_day') }}"
      - name: balance_before
        description: The statement's opening balance, and its entries before this one.
      - name: day_opening_balance
        description: The balance before the first entry that its export has of that day.

unit_tests:
  - name: each_export_opens_a_day_at_its_own_balance
    description: Export 2 starts in the middle of 2 June. Export 1 lists its newest entry first.
    model: int_bank__entries
    given:
      - input: ref('int_bank__statements')
        rows:
          - {statement_key: a, export_id: 1, opening_balance: 100, has_booking_dates: true, is_balanced: true}
          - {statement_key: b, export_id: 2, opening_balance: 90, has_booking_dates: true, is_balanced: true}
      - input: ref('stg_bank__transactions')
        format: csv
        rows: |
          transaction_key,statement_key,entry_number,booking_date,amount
          a-1,a,1,2025-06-03,5
          a-2,a,2,2025-06-02,-10
          a-3,a,3,2025-06-02,-20
          b-1,b,1,2025-06-02,-20
    expect:
      format: csv
      rows: |
        entry_key,balance_before,day_opening_balance
        a-2,100,100
        a-3,90,100
        a-1,70,70
        b-1,90,90
