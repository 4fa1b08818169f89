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
      - name: stated_refund
        description: What the ledger takes off the order. Negative where a refund's money comes back, and NULL for a payment.

unit_tests:
  - name: a_refund_follows_its_payment
    description: >
      Order 1 is refunded in part. Order 2 was paid twice, and gave one back. Order 3 was paid by transfer after its
      direct debit failed.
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
          paid 3,stripe,payment,f,2025-06-02,70,70,EUR
          failed 3,stripe,refund,f,2025-06-06,-70,-70,EUR
      - {input: ref('int_shop__listed_refunds'), rows: []}
      - input: ref('int_payments__candidates')
        rows: [{shop: de, order_id: 3, amount_due: 70, amount_paid: 70, is_unreversed: true}]
      - input: ref('int_providers__candidates')
        format: csv
        rows: |
          row_key,shop,order_id,order_date,currency_code,amount_due,is_only_order
          paid 1,de,1,2025-06-02,USD,100,true
          paid 2,de,2,2025-06-02,EUR,50,true
          paid 2 again,de,2,2025-06-02,EUR,50,true
          paid 3,de,3,2025-06-02,EUR,70,true
    expect:
      rows:
        - {row_key: paid 1, order_id: 1, amount: 100, stated_refund: null}
        - {row_key: refunded 1, order_id: 1, amount: -25, stated_refund: 25}
        - {row_key: paid 2 again, order_id: 2, amount: 50, stated_refund: null}

  - name: a_won_chargeback_gives_back_what_it_took
    description: Order 1 won a chargeback, and order 2 a part of one. Order 3 won one that is in no file.
    model: int_providers__order_payments
    given:
      - input: ref('int_providers__transactions')
        format: csv
        rows: |
          row_key,provider,kind,payment_id,transaction_date,gross,customer_amount,customer_currency
          paid 1,stripe,payment,d,2025-06-02,30,30,EUR
          disputed 1,stripe,refund,d,2025-06-09,-30,-30,EUR
          won 1,stripe,refund,d,2025-06-20,30,30,EUR
          paid 2,stripe,payment,e,2025-06-02,150,150,EUR
          disputed 2,stripe,refund,e,2025-06-09,-150,-150,EUR
          won 2,stripe,refund,e,2025-06-20,100,100,EUR
          paid 3,stripe,payment,g,2025-06-02,90,90,EUR
          won 3,stripe,refund,g,2025-08-01,90,90,EUR
          refunded 3,stripe,refund,g,2025-08-09,-10,-10,EUR
      - {input: ref('int_shop__listed_refunds'), rows: []}
      - {input: ref('int_payments__candidates'), rows: []}
      - input: ref('int_providers__candidates')
        format: csv
        rows: |
          row_key,shop,order_id,order_date,currency_code,amount_due,is_only_order
          paid 1,de,1,2025-06-02,EUR,30,true
          paid 2,de,2,2025-06-02,EUR,150,true
          paid 3,de,3,2025-06-02,EUR,90,true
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

  - name: only_one_refund_goes_with_a_second_payment
    description: The order was paid twice and refunded twice, and the file does not say which payment a refund is of.
    model: int_providers__order_payments
    given:
      - input: ref('int_providers__transactions')
        format: csv
        rows: |
          row_key,provider,kind,payment_id,transaction_date,gross,customer_amount,customer_currency
          a,stripe,payment,a,2025-06-02,50,50,EUR
          b,stripe,payment,b,2025-06-02,50,50,EUR
          c,stripe,refund,c,2025-06-05,-50,-50,EUR
          d,stripe,refund,d,2025-06-15,-50,-50,EUR
      - {input: ref('int_shop__listed_refunds'), rows: []}
      - {input: ref('int_payments__candidates'), rows: []}
      - input: ref('int_providers__candidates')
        format: csv
        rows: |
          row_key,shop,order_id,order_date,currency_code,amount_due,expected_amount,is_only_order
          a,de,1,2025-06-02,EUR,50,50,true
          b,de,1,2025-06-02,EUR,50,50,true
          c,de,1,2025-06-02,EUR,50,50,true
          d,de,1,2025-06-02,EUR,50,50,true
    expect:
      rows: [{row_key: a, stated_refund: null}, {row_key: d, stated_refund: 50}]

  - name: a_moving_rate_leaves_no_rest_of_a_converted_refund
    description: >
      Orders of 100 dollars are paid as 90 euros, and the dollar falls. Order 1 is refunded in halves. Order 2 wins a
      chargeback. Order 3 has its refund in the owner's list too. Order 4 was paid twice, and order 5 again by transfer.
    model: int_providers__order_payments
    given:
      - input: ref('int_providers__transactions')
        format: csv
        rows: |
          row_key,provider,kind,payment_id,transaction_date,gross,customer_amount,customer_currency
          paid 1,stripe,payment,a,2025-06-02,90,90,EUR
          half 1,stripe,refund,a,2025-06-09,-44.1,-44.1,EUR
          rest 1,stripe,refund,a,2025-06-19,-44,-44,EUR
          paid 2,stripe,payment,b,2025-06-02,90,90,EUR
          disputed 2,stripe,refund,b,2025-06-09,-88,-88,EUR
          won 2,stripe,refund,b,2025-08-09,84,84,EUR
          paid 3,stripe,payment,c,2025-06-02,90,90,EUR
          refunded 3,stripe,refund,c,2025-06-09,-26.4,-26.4,EUR
          paid 4,stripe,payment,d,2025-06-02,90,90,EUR
          paid 4 again,stripe,payment,e,2025-06-03,90,90,EUR
          refunded 4,stripe,refund,f,2025-06-09,-88,-88,EUR
          paid 5,stripe,payment,g,2025-06-02,90,90,EUR
          refunded 5,stripe,refund,g,2025-06-09,-88,-88,EUR
      - input: ref('int_shop__listed_refunds')
        rows: [{shop: de, order_id: 3, refund_date: 2025-06-08, amount: 30}]
      - input: ref('int_payments__candidates')
        rows: [{shop: de, order_id: 5, amount_due: 100, amount_paid: 100, is_unreversed: true}]
      - input: ref('int_providers__candidates')
        format: csv
        rows: |
          row_key,shop,order_id,order_date,currency_code,amount_due,expected_amount,is_only_order
          paid 1,de,1,2025-06-02,USD,100,90,true
          paid 2,de,2,2025-06-02,USD,100,90,true
          paid 3,de,3,2025-06-02,USD,100,90,true
          paid 4,de,4,2025-06-02,USD,100,90,true
          paid 4 again,de,4,2025-06-02,USD,100,90,true
          refunded 4,de,4,2025-06-02,USD,100,90,true
          paid 5,de,5,2025-06-02,USD,100,90,true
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
