models:
  - name: int_payments__incoming
    description: >
      One row per payment that came in, and per reversal of one. A batch has a row for each of its payments.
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
        description: "{{ doc('bank_remittance_amount') }}"
      - name: remittance_text
        description: "{{ doc('bank_remittance_text') }}"
