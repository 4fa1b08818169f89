models:
  - name: int_providers__tied_transactions
    description: One row per payment or refund at a provider that is an order's, with that order.
    columns:
      - name: row_key
        description: "{{ doc('provider_row_key') }}"
      - name: whole
        description: The order's amount in the transaction's currency.
      - name: shop
        description: "{{ doc('shop') }}"
      - name: order_id
        description: "{{ doc('order_id') }}"
      - name: currency_code
        description: "{{ doc('currency_code') }}"
      - name: amount_due
        description: "{{ doc('payments_amount_due') }}"
      - name: provider
        description: "{{ doc('provider') }}"
      - name: kind
        description: Either payment or refund.
      - name: gross
        description: "{{ doc('provider_gross') }}"
      - name: customer_amount
        description: "{{ doc('provider_customer_amount') }}"
      - name: customer_currency
        description: "{{ doc('provider_customer_currency') }}"
      - name: transaction_date
        description: Its day, or the order's if that is later.
      - name: matched_by
        description: "{{ doc('provider_matched_by') }}"

unit_tests:
  - name: a_refund_follows_its_payment
    description: >
      Order 1 is refunded in part. Order 2 was paid twice, and gave one back. Order 3 was paid by transfer after its
      direct debit failed.
    model: int_providers__tied_transactions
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
        - {row_key: paid 1, order_id: 1, whole: 80}
        - {row_key: refunded 1, order_id: 1, whole: 80}
        - {row_key: paid 2 again, order_id: 2, whole: 50}

  - name: only_one_refund_goes_with_a_second_payment
    description: The order was paid twice and refunded twice, and the file does not say which payment a refund is of.
    model: int_providers__tied_transactions
    given:
      - input: ref('int_providers__transactions')
        format: csv
        rows: |
          row_key,provider,kind,payment_id,transaction_date,gross,customer_amount,customer_currency
          a,stripe,payment,a,2025-06-02,50,50,EUR
          b,stripe,payment,b,2025-06-02,50,50,EUR
          c,stripe,refund,c,2025-06-05,-50,-50,EUR
          d,stripe,refund,d,2025-06-15,-50,-50,EUR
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
      rows: [{row_key: a, whole: 50}, {row_key: d, whole: 50}]

  - name: a_second_payment_goes_back_at_another_rate
    description: >
      Orders of 100 dollars are paid as 90 euros, and the dollar falls. Order 1 was paid twice, and order 2 again by
      transfer.
    model: int_providers__tied_transactions
    given:
      - input: ref('int_providers__transactions')
        format: csv
        rows: |
          row_key,provider,kind,payment_id,transaction_date,gross,customer_amount,customer_currency
          paid 1,stripe,payment,d,2025-06-02,90,90,EUR
          paid 1 again,stripe,payment,e,2025-06-03,90,90,EUR
          refunded 1,stripe,refund,f,2025-06-09,-88,-88,EUR
          paid 2,stripe,payment,g,2025-06-02,90,90,EUR
          refunded 2,stripe,refund,g,2025-06-09,-88,-88,EUR
      - input: ref('int_payments__candidates')
        rows: [{shop: de, order_id: 2, amount_due: 100, amount_paid: 100, is_unreversed: true}]
      - input: ref('int_providers__candidates')
        format: csv
        rows: |
          row_key,shop,order_id,order_date,currency_code,amount_due,expected_amount,is_only_order
          paid 1,de,1,2025-06-02,USD,100,90,true
          paid 1 again,de,1,2025-06-02,USD,100,90,true
          refunded 1,de,1,2025-06-02,USD,100,90,true
          paid 2,de,2,2025-06-02,USD,100,90,true
    expect:
      rows: [{row_key: paid 1, order_id: 1, whole: 90}]
