models:
  - name: int_providers__order_payments
    description: One row per payment or refund at a provider that is an order's, with its amount in the order's currency.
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
      - name: stated_refund
        description: What the ledger takes off the order. Negative where a refund's money comes back, and NULL for a payment.

unit_tests:
  - name: a_won_chargeback_gives_back_what_it_took
    description: Order 1 won a chargeback, and order 2 a part of one. Order 3 won one that is in no file.
    model: int_providers__order_payments
    given:
      - input: ref('int_providers__tied_transactions')
        format: csv
        rows: |
          row_key,shop,order_id,currency_code,amount_due,whole,kind,transaction_date,gross,customer_amount,customer_currency
          paid 1,de,1,EUR,30,30,payment,2025-06-02,30,30,EUR
          disputed 1,de,1,EUR,30,30,refund,2025-06-09,-30,-30,EUR
          won 1,de,1,EUR,30,30,refund,2025-06-20,30,30,EUR
          paid 2,de,2,EUR,150,150,payment,2025-06-02,150,150,EUR
          disputed 2,de,2,EUR,150,150,refund,2025-06-09,-150,-150,EUR
          won 2,de,2,EUR,150,150,refund,2025-06-20,100,100,EUR
          paid 3,de,3,EUR,90,90,payment,2025-06-02,90,90,EUR
          won 3,de,3,EUR,90,90,refund,2025-08-01,90,90,EUR
          refunded 3,de,3,EUR,90,90,refund,2025-08-09,-10,-10,EUR
      - {input: ref('int_shop__listed_refunds'), rows: []}
    expect:
      rows:
        - {row_key: paid 1, order_id: 1, amount: 30, stated_refund: null}
        - {row_key: disputed 1, order_id: 1, amount: -30, stated_refund: 30}
        - {row_key: won 1, order_id: 1, amount: 30, stated_refund: -30}
        - {row_key: paid 2, order_id: 2, amount: 150, stated_refund: null}
        - {row_key: disputed 2, order_id: 2, amount: -150, stated_refund: 150}
        - {row_key: won 2, order_id: 2, amount: 100, stated_refund: -100}
        - {row_key: paid 3, order_id: 3, amount: 90, stated_refund: null}
        - {row_key: won 3, order_id: 3, amount: 90, stated_refund: null}
        - {row_key: refunded 3, order_id: 3, amount: -10, stated_refund: 10}

  - name: a_moving_rate_leaves_no_rest_of_a_converted_refund
    description: >
      Orders of 100 dollars are paid as 90 euros, and the dollar falls. Order 1 is refunded in halves. Order 2 wins a
      chargeback. Order 3 has its refund in the owner's list too. Order 4, paid as 80, is refunded in part.
    model: int_providers__order_payments
    given:
      - input: ref('int_providers__tied_transactions')
        format: csv
        rows: |
          row_key,shop,order_id,currency_code,amount_due,whole,kind,transaction_date,gross,customer_amount,customer_currency
          paid 1,de,1,USD,100,90,payment,2025-06-02,90,90,EUR
          half 1,de,1,USD,100,90,refund,2025-06-09,-44.1,-44.1,EUR
          rest 1,de,1,USD,100,90,refund,2025-06-19,-44,-44,EUR
          paid 2,de,2,USD,100,90,payment,2025-06-02,90,90,EUR
          disputed 2,de,2,USD,100,90,refund,2025-06-09,-88,-88,EUR
          won 2,de,2,USD,100,90,refund,2025-08-09,84,84,EUR
          paid 3,de,3,USD,100,90,payment,2025-06-02,90,90,EUR
          refunded 3,de,3,USD,100,90,refund,2025-06-09,-26.4,-26.4,EUR
          paid 4,de,4,USD,100,80,payment,2025-06-02,80,80,EUR
          refunded 4,de,4,USD,100,80,refund,2025-06-09,-20,-20,EUR
      - input: ref('int_shop__listed_refunds')
        rows: [{shop: de, order_id: 3, refund_date: 2025-06-08, amount: 30}]
    expect:
      format: csv
      rows: |
        row_key,amount,stated_refund
        paid 1,100,
        half 1,-49,49
        rest 1,-51,51
        paid 2,100,
        disputed 2,-100,100
        won 2,100,-100
        paid 3,100,
        refunded 3,-30,30
        paid 4,100,
        refunded 4,-25,25
