models:
  - name: int_providers__order_payments
    description: One row per payment or refund at a provider that is an order's.
    columns:
      - name: row_key
        description: "{{ doc('provider_row_key') }}"
      - name: shop
        description: "{{ doc('shop') }}"
      - name: order_id
        description: "{{ doc('order_id') }}"
      - name: provider
        description: "{{ doc('provider') }}"
      - name: transaction_date
        description: Its day, or the order's if that is later.
      - name: matched_by
        description: "{{ doc('provider_matched_by') }}"
      - name: amount
        description: In the order's currency. Negative for money that goes back.
      - name: is_refund
        description: Whether it is a refund or a chargeback, or the undoing of one.
      - name: is_stated_refund
        description: Whether it is a refund that stands, and so goes into the ledger.

unit_tests:
  - name: a_refund_follows_its_payment
    description: Order 1 is refunded in part. Order 2 was paid twice, and gave one back. Order 3 won a chargeback.
    model: int_providers__order_payments
    given:
      - input: ref('int_providers__transactions')
        format: csv
        rows: |
          row_key,provider,kind,payment_id,transaction_date,gross,customer_amount,customer_currency
          paid 1,stripe,payment,a,2025-06-02,80,80,EUR
          refunded 1,stripe,refund,a,2025-06-09,-20,-20,EUR
          paid 2,stripe,payment,b,2025-06-02,50,50,EUR
          paid 2 again,stripe,payment,c,2025-06-03,50,50,EUR
          refunded 2,stripe,refund,b,2025-06-09,-50,-50,EUR
          paid 3,stripe,payment,d,2025-06-02,30,30,EUR
          disputed 3,stripe,refund,d,2025-06-09,-30,-30,EUR
          won 3,stripe,refund,d,2025-06-20,30,30,EUR
      - input: ref('int_providers__candidates')
        format: csv
        rows: |
          row_key,shop,order_id,order_date,currency_code,amount_due,is_only_order
          paid 1,de,1,2025-06-02,USD,100,true
          paid 2,de,2,2025-06-02,EUR,50,true
          paid 2 again,de,2,2025-06-02,EUR,50,true
          paid 3,de,3,2025-06-02,EUR,30,true
    expect:
      rows:
        - {row_key: paid 1, order_id: 1, amount: 100, is_stated_refund: false}
        - {row_key: refunded 1, order_id: 1, amount: -25, is_stated_refund: true}
        - {row_key: paid 2 again, order_id: 2, amount: 50, is_stated_refund: false}
        - {row_key: paid 3, order_id: 3, amount: 30, is_stated_refund: false}
        - {row_key: disputed 3, order_id: 3, amount: -30, is_stated_refund: false}
        - {row_key: won 3, order_id: 3, amount: 30, is_stated_refund: false}
