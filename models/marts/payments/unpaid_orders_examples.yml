unit_tests:
  - name: what_is_open_counts_on_the_days_that_the_files_cover
    description: >
      Order 1 is from before the statements, 2 is paid, 4 is cancelled, and 7 is between PayPal's files. Order 8 was paid
      less a return.
    model: unpaid_orders
    given:
      - input: ref('int_payments__statement_days')
        rows: [{currency_code: EUR, first_day: 2025-06-01, last_day: 2025-06-30}]
      - input: ref('int_providers__rows')
        rows:
          - {provider: paypal, file_name: a, transaction_date: 2025-06-01}
          - {provider: paypal, file_name: b, transaction_date: 2025-06-20}
      - input: ref('fct_orders')
        format: csv
        rows: |
          shop,order_id,is_revenue,payment_code,currency_code
          de,1,true,bank_transfer,EUR
          de,2,true,bank_transfer,EUR
          de,3,true,bank_transfer,EUR
          de,4,false,bank_transfer,EUR
          de,5,true,bank_transfer,JPY
          de,6,true,pp_standard,EUR
          de,7,true,pp_standard,EUR
          de,8,true,bank_transfer,EUR
      - input: ref('fct_sales_ledger')
        format: csv
        rows: |
          shop,order_id,entry_number,entry_date,amount_due_charged,amount_due
          de,1,1,2025-05-31,100,100
          de,2,1,2025-06-01,100,100
          de,2,2,2025-06-09,-30,-30
          de,3,1,2025-06-01,100,110.01
          de,4,1,2025-06-01,100,100
          de,5,1,2025-07-02,1000,6
          de,6,1,2025-06-01,100,100
          de,7,1,2025-06-10,100,100
          de,8,1,2025-06-02,120,120
          de,8,2,2025-06-05,-30,-30
      - input: ref('int_payments__order_money')
        rows:
          - {shop: de, order_id: 2, amount: 100, is_refund: false}
          - {shop: de, order_id: 2, amount: -30, is_refund: true}
          - {shop: de, order_id: 3, amount: 60, is_refund: false}
          - {shop: de, order_id: 8, amount: 90, is_refund: false}
    expect:
      rows:
        - {order_id: 3, paid_by: bank, amount_open: 40, total_open: 44, days_open: 29, has_account_in_currency: true}
        - {order_id: 5, paid_by: bank, amount_open: 1000, total_open: 6, days_open: 0, has_account_in_currency: false}
        - {order_id: 6, paid_by: paypal, amount_open: 100, total_open: 100, days_open: 19, has_account_in_currency: true}
