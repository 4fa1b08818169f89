models:
  - name: fct_order_payments
    description: One row per order and bank transaction that pays for it.
    config:
      group: payments
      contract: {enforced: "{{ (target.type == 'duckdb') | as_bool }}"}
    data_tests:
      - unique_combination:
          arguments: {columns: [shop, order_id, transaction_key]}
    columns:
      - name: order_id
        data_type: bigint
        description: "{{ doc('order_id') }}"
      - name: transaction_key
        data_type: varchar
        description: "{{ doc('bank_transaction_key') }}"
        data_tests:
          - relationships:
              arguments: {to: ref('fct_bank_transactions'), field: transaction_key}
      - name: booking_date
        data_type: date
        description: "{{ doc('bank_booking_date') }}"
      - name: currency_code
        data_type: varchar
        description: "{{ doc('currency_code') }}"
      - name: amount
        data_type: decimal(28,4)
        description: >
          What the transaction pays for this order, in the order's currency, before the bank's charges. Negative for a
          reversal.
      - name: matched_by
        data_type: varchar
        description: "{{ doc('payments_matched_by') }}"
      - name: amount_due
        data_type: decimal(28,4)
        description: "{{ doc('payments_amount_due') }}"
      - name: paid_so_far
        data_type: decimal(28,4)
        description: The sum of the order's payments, up to and with this one.
      - name: payment_status
        data_type: varchar
        description: >
          Where this payment leaves the order: `part payment`, `paid in full` or `overpayment`. `not owed` where the
          order is cancelled or impossible, or was refunded before this day. `reversal` where the bank took it back.
      - name: shop
        data_type: varchar
        description: "{{ doc('shop') }}"

unit_tests:
  - name: each_payment_says_where_it_leaves_its_order
    description: Order 2 is cancelled, and order 3 was refunded on the 3rd.
    model: fct_order_payments
    given:
      - input: ref('int_payments__candidates')
        format: csv
        rows: |
          shop,order_id,transaction_key,booking_date,amount_due,amount_paid
          de,1,a,2025-06-02,100,60
          de,1,b,2025-06-03,100,40
          de,1,c,2025-06-04,100,40
          de,1,d,2025-06-05,100,-40
          de,2,e,2025-06-02,100,100
          de,3,f,2025-06-02,100,100
          de,3,g,2025-06-04,100,100
      - {input: ref('int_payments__reversals'), rows: []}
      - input: ref('fct_orders')
        rows:
          - {shop: de, order_id: 1, status_class: open}
          - {shop: de, order_id: 2, status_class: cancelled}
          - {shop: de, order_id: 3, status_class: refunded}
      - input: ref('fct_order_status_changes')
        rows: [{shop: de, order_id: 3, changed_at: "2025-06-03 10:00:00"}]
    expect:
      rows:
        - {transaction_key: a, paid_so_far: 60, payment_status: part payment}
        - {transaction_key: b, paid_so_far: 100, payment_status: paid in full}
        - {transaction_key: c, paid_so_far: 140, payment_status: overpayment}
        - {transaction_key: d, paid_so_far: 100, payment_status: reversal}
        - {transaction_key: e, paid_so_far: 100, payment_status: not owed}
        - {transaction_key: f, paid_so_far: 100, payment_status: paid in full}
        - {transaction_key: g, paid_so_far: 200, payment_status: not owed}
