models:
  - name: fct_order_payments
    description: One row per order and bank transaction that pays for it.
    data_tests:
      - unique_combination:
          arguments: {columns: [order_id, transaction_key]}
    columns:
      - name: order_id
        description: "{{ doc('order_id') }}"
      - name: transaction_key
        description: "{{ doc('bank_transaction_key') }}"
        data_tests:
          - relationships:
              arguments: {to: ref('fct_bank_transactions'), field: transaction_key}
      - name: booking_date
        description: "{{ doc('bank_booking_date') }}"
      - name: currency_code
        description: "{{ doc('currency_code') }}"
      - name: amount
        description: What the transaction pays for this order, in the order's currency. Negative for a reversal.
      - name: matched_by
        description: "{{ doc('payments_matched_by') }}"
      - name: amount_due
        description: "{{ doc('payments_amount_due') }}"
      - name: paid_so_far
        description: The sum of the order's payments, up to and with this one.
      - name: payment_status
        description: >
          Where this payment leaves the order: `part payment`, `paid in full` or `overpayment`. `reversal` where the
          bank took a payment back.

unit_tests:
  - name: each_payment_says_where_it_leaves_its_order
    model: fct_order_payments
    given:
      - input: ref('int_payments__candidates')
        format: csv
        rows: |
          order_id,transaction_key,booking_date,amount_due,amount_paid
          1,a,2025-06-02,100,60
          1,b,2025-06-03,100,40
          1,c,2025-06-04,100,40
          1,d,2025-06-05,100,-40
      - {input: ref('int_payments__reversals'), rows: []}
    expect:
      rows:
        - {transaction_key: a, paid_so_far: 60, payment_status: part payment}
        - {transaction_key: b, paid_so_far: 100, payment_status: paid in full}
        - {transaction_key: c, paid_so_far: 140, payment_status: overpayment}
        - {transaction_key: d, paid_so_far: 100, payment_status: reversal}
