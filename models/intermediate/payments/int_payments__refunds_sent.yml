models:
  - name: int_payments__refunds_sent
    description: One row per debit at the bank that gives an order its money back.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: order_id
        description: "{{ doc('order_id') }}"
      - name: transaction_key
        description: "{{ doc('bank_transaction_key') }}"
      - name: booking_date
        description: "{{ doc('bank_booking_date') }}"
      - name: amount
        description: "{{ doc('payments_transfer_amount') }}"

unit_tests:
  - name: a_debit_is_a_refund_only_of_what_is_owed_back
    description: >
      Order 1 was cancelled before it was a sale, 2 is refunded in part, and 3 is owed nothing. Order 4 was paid by card.
    model: int_payments__refunds_sent
    given:
      - input: ref('fct_order_payments')
        rows:
          - {shop: de, order_id: 1, booking_date: 2025-06-02, amount: 100}
          - {shop: de, order_id: 2, booking_date: 2025-06-02, amount: 100}
          - {shop: de, order_id: 3, booking_date: 2025-06-02, amount: 100}
      - input: ref('int_providers__order_payments')
        rows: [{shop: de, order_id: 4, transaction_date: 2025-06-02, amount: 100}]
      - input: ref('fct_sales_ledger')
        rows:
          - {shop: de, order_id: 2, amount_due_charged: 100}
          - {shop: de, order_id: 2, amount_due_charged: -30}
          - {shop: de, order_id: 3, amount_due_charged: 100}
      - input: ref('int_payments__named_orders')
        rows:
          - {transaction_key: a, direction: debit, shop: de, order_id: 1, booking_date: 2025-06-09, amount: -100}
          - {transaction_key: b, direction: debit, shop: de, order_id: 2, booking_date: 2025-06-09, amount: -30}
          - {transaction_key: c, direction: debit, shop: de, order_id: 3, booking_date: 2025-06-09, amount: -100}
          - {transaction_key: d, direction: debit, shop: de, order_id: 4, booking_date: 2025-06-09, amount: -100}
    expect:
      rows: [{order_id: 1, amount: -100}, {order_id: 2, amount: -30}, {order_id: 4, amount: -100}]
