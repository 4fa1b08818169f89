models:
  - name: int_payments__transfers
    description: One row per entry at the bank. A batch has a row for each of its payments.
    columns:
      - name: transaction_key
        description: "{{ doc('bank_transaction_key') }}"
      - name: remittance_number
        description: "{{ doc('bank_remittance_number') }}"
      - name: account
        description: "{{ doc('bank_account') }}"
      - name: booking_date
        description: "{{ doc('bank_booking_date') }}"
      - name: currency
        description: "{{ doc('bank_currency') }}"
      - name: amount
        description: "{{ doc('payments_transfer_amount') }}"
      - name: charges
        description: "{{ doc('bank_charges') }}"
      - name: remittance_text
        description: "{{ doc('bank_remittance_text') }}"
      - name: counterparty_name
        description: "{{ doc('bank_counterparty_name') }}"
      - name: direction
        description: "{{ doc('payments_direction') }}"
