models:
  - name: unpaid_orders
    description: >
      One row per order that is revenue, is to be paid by bank transfer and is not paid in full. Orders from before the
      first statement are left out.
    columns:
      - name: order_id
        description: "{{ doc('order_id') }}"
        data_tests: [unique, not_null]
      - name: ordered_at
        description: "{{ doc('ordered_at') }}"
      - name: invoice_number
        description: "{{ doc('invoice_number') }}"
      - name: order_status
        description: "{{ doc('order_status') }}"
      - name: currency_code
        description: "{{ doc('currency_code') }}"
      - name: amount_due
        description: "{{ doc('payments_amount_due') }}"
      - name: amount_paid
        description: What has come in for it, in the order's currency.
      - name: amount_open
        description: What is still to be paid, in the order's currency.
      - name: reporting_currency
        description: "{{ doc('reporting_currency') }}"
      - name: total_open
        description: The same in the reporting currency, at the order's rate. NULL where it has none.
      - name: days_open
        description: The days from the order to `statements_until`. 0 for an order after that day.
      - name: statements_until
        description: The last day that the statements cover. Nothing is known of later payments.
      - name: has_account_in_currency
        description: Whether any statement is in the order's currency. If none is, no payment can be matched.

unit_tests:
  - name: what_is_open_counts_to_the_last_statement
    description: Order 1 is from before the statements, 2 is paid to the cent, 4 is cancelled and 5 was paid by card.
    model: unpaid_orders
    given:
      - input: ref('int_bank__statements')
        rows: [{currency: EUR, opened_on: 2025-06-01, starts_on: 2025-06-03, ends_on: 2025-06-30, is_balanced: true}]
      - input: ref('fct_orders')
        format: csv
        rows: |
          order_id,ordered_at,is_revenue,payment_code,currency_code,total_charged,total
          1,2025-05-31 10:00:00,true,bank_transfer,EUR,100,100
          2,2025-06-01 10:00:00,true,bank_transfer,EUR,100.004,100
          3,2025-06-01 10:00:00,true,bank_transfer,EUR,100,110
          4,2025-06-01 10:00:00,false,bank_transfer,EUR,100,100
          5,2025-06-01 10:00:00,true,card,EUR,100,100
          6,2025-07-02 10:00:00,true,bank_transfer,JPY,999.5,6
      - {input: ref('fct_bank_transactions'), rows: []}
      - input: ref('fct_order_payments')
        rows: [{order_id: 2, amount: 100}, {order_id: 3, amount: 60}]
    expect:
      rows:
        - {order_id: 3, amount_open: 40, total_open: 44, days_open: 29, has_account_in_currency: true}
        - {order_id: 6, amount_open: 1000, total_open: 6, days_open: 0, has_account_in_currency: false}
