models:
  - name: int_payments__reversals
    description: >
      One row per reversal and credit that it may take back, which is one of its amount in the 60 days before.
    columns:
      - name: transaction_key
        description: "{{ doc('bank_transaction_key') }}"
      - name: remittance_number
        description: "{{ doc('bank_remittance_number') }}"
      - name: booking_date
        description: "{{ doc('bank_booking_date') }}"
      - name: currency
        description: "{{ doc('bank_currency') }}"
      - name: amount
        description: "{{ doc('bank_remittance_amount') }}"
      - name: credit_key
        description: The credit's `transaction_key`.
      - name: credit_remittance_number
        description: The credit's `remittance_number`.
      - name: names_an_order
        description: Whether the reversal's own text names an order.
      - name: reverses_credit
        description: >
          Whether this is the credit: the latest with the same text, or the only one where the reversal names no order.
