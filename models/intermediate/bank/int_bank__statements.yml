models:
  - name: int_bank__statements
    description: One row per statement, with whether its entries lead from its opening to its closing balance.
    columns:
      - name: statement_key
        description: "{{ doc('bank_statement_key') }}"
      - name: file_name
        description: "{{ doc('bank_file_name') }}"
      - name: file_format
        description: "{{ doc('bank_file_format') }}"
      - name: place_in_file
        description: "{{ doc('bank_place_in_file') }}"
      - name: account_id
        description: "{{ doc('bank_account_id') }}"
      - name: account
        description: "{{ doc('bank_account') }}"
      - name: has_iban
        description: "{{ doc('bank_has_iban') }}"
      - name: statement_number
        description: "{{ doc('bank_statement_number') }}"
      - name: currency
        description: "{{ doc('bank_currency') }}"
      - name: opened_on
        description: "{{ doc('bank_opened_on') }}"
      - name: opening_balance
        description: "{{ doc('bank_opening_balance') }}"
      - name: closed_on
        description: "{{ doc('bank_closed_on') }}"
      - name: closing_balance
        description: "{{ doc('bank_closing_balance') }}"
      - name: starts_on
        description: Its first booking date, or with none the date of its opening balance.
      - name: ends_on
        description: The date of its closing balance, or its last booking date if that is later.
      - name: has_booking_dates
        description: Whether it has entries, and each has a booking date.
      - name: entries_sum
        description: The sum of its entries.
      - name: is_balanced
        description: Whether the entries lead from the opening balance to the closing one.
      - name: follows_on
        description: Whether it carries on from the account's last statement in the same file.
      - name: export_id
        description: "{{ doc('bank_export_id') }}"

unit_tests:
  - name: a_statement_must_balance_to_the_cent
    model: int_bank__statements
    given:
      - input: ref('stg_bank__statements')
        rows:
          - {statement_key: sound, opening_balance: 10, closing_balance: 7.5}
          - {statement_key: a cent off, opening_balance: 10, closing_balance: 7.51}
          - {statement_key: empty, opening_balance: 10, closing_balance: 10}
          - {statement_key: cut short, opening_balance: 10}
      - input: ref('stg_bank__transactions')
        rows: [{statement_key: sound, amount: -2.5}, {statement_key: a cent off, amount: -2.5}]
      - input: ref('int_bank__accounts')
        rows: [{account_id: 1}]
    expect:
      rows:
        - {statement_key: sound, is_balanced: true}
        - {statement_key: a cent off, is_balanced: false}
        - {statement_key: empty, is_balanced: true}
        - {statement_key: cut short, is_balanced: false}
