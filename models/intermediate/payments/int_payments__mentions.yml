models:
  - name: int_payments__mentions
    description: One row per place in a transfer's text that has the number of an order or of its invoice.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: order_id
        description: "{{ doc('order_id') }}"
      - name: transaction_key
        description: "{{ doc('bank_transaction_key') }}"
      - name: remittance_number
        description: "{{ doc('bank_remittance_number') }}"
      - name: first_word
        description: "{{ doc('payments_first_word') }}"
      - name: last_word
        description: "{{ doc('payments_last_word') }}"
      - name: is_explicit
        description: "{{ doc('payments_is_explicit') }}"
      - name: matched_by
        description: "{{ doc('payments_matched_by') }}"
      - name: order_date
        description: "{{ doc('order_date') }}"
      - name: currency_code
        description: "{{ doc('currency_code') }}"
      - name: is_paid_otherwise
        description: Whether the order is known to be paid in another way than by bank transfer.
      - name: amount_due
        description: "{{ doc('payments_amount_due') }}"
