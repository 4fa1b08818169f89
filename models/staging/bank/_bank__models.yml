models:
  - name: stg_bank__statements
    description: One row per statement that could be read.
    columns:
      - name: statement_key
        description: "{{ doc('bank_statement_key') }}"
      - name: file_name
        description: "{{ doc('bank_file_name') }}"
      - name: account
        description: "{{ doc('bank_written_account') }}"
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
      - name: file_format
        description: "{{ doc('bank_file_format') }}"
      - name: place_in_file
        description: "{{ doc('bank_place_in_file') }}"
  - name: stg_bank__transactions
    description: One row per entry of such a statement.
    columns:
      - name: transaction_key
        description: "{{ doc('bank_entry_key') }}"
      - name: statement_key
        description: "{{ doc('bank_statement_key') }}"
      - name: value_date
        description: "{{ doc('bank_value_date') }}"
      - name: amount
        description: "{{ doc('bank_amount') }}"
      - name: description
        description: "{{ doc('bank_description') }}"
      - name: entry_number
        description: The entry's place in its statement, from 1.
      - name: booking_date
        description: "{{ doc('bank_stated_booking_date') }}"
      - name: reference
        description: "{{ doc('bank_reference') }}"
      - name: counterparty_name
        description: "{{ doc('bank_counterparty_name') }}"
      - name: counterparty_account
        description: "{{ doc('bank_counterparty_account') }}"
      - name: is_reversal
        description: "{{ doc('bank_is_reversal') }}"
  - name: stg_bank__remittances
    description: One row per payment of such an entry.
    columns:
      - name: transaction_key
        description: "{{ doc('bank_entry_key') }}"
      - name: remittance_number
        description: "{{ doc('bank_remittance_number') }}"
      - name: amount
        description: "{{ doc('bank_remittance_amount') }}"
      - name: remittance_text
        description: "{{ doc('bank_remittance_text') }}"
      - name: charges
        description: "{{ doc('bank_charges') }}"
  - name: stg_bank__statements_ever_seen
    description: One row per statement that was ever loaded.
    columns:
      - name: statement_key
        description: "{{ doc('bank_statement_key') }}"
      - name: account
        description: "{{ doc('bank_written_account') }}"
      - name: currency
        description: "{{ doc('bank_currency') }}"
      - name: opening_balance
        description: "{{ doc('bank_opening_balance') }}"
      - name: closed_on
        description: "{{ doc('bank_closed_on') }}"
      - name: closing_balance
        description: "{{ doc('bank_closing_balance') }}"
      - name: first_seen_at
        description: When it was first loaded, in UTC.
  - name: stg_bank__transactions_ever_seen
    description: One row per entry that was ever loaded.
    columns:
      - name: transaction_key
        description: "{{ doc('bank_entry_key') }}"
      - name: statement_key
        description: "{{ doc('bank_statement_key') }}"
      - name: value_date
        description: "{{ doc('bank_value_date') }}"
      - name: amount
        description: "{{ doc('bank_amount') }}"
