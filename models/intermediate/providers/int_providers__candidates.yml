models:
  - name: int_providers__candidates
    description: >
      One row per payment or refund at a provider, and order that it names most strongly among those that its amount
      fits.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: order_id
        description: "{{ doc('order_id') }}"
      - name: row_key
        description: "{{ doc('provider_row_key') }}"
      - name: matched_by
        description: "{{ doc('provider_matched_by') }}"
      - name: order_date
        description: "{{ doc('order_date') }}"
      - name: currency_code
        description: "{{ doc('currency_code') }}"
      - name: amount_due
        description: "{{ doc('payments_amount_due') }}"
      - name: expected_amount
        description: The order's amount in the currency that the file gives for the shopper.
      - name: is_only_order
        description: Whether no other order fits as well.

unit_tests:
  - name: the_amount_the_currency_or_the_invoice_settles_the_shop
    description: Both shops have each order. For `converted`, Stripe gives only the euros that it made of dollars.
    model: int_providers__candidates
    given:
      - input: ref('int_providers__transactions')
        format: csv
        rows: |
          row_key,kind,customer_amount,customer_currency
          by amount,payment,10,EUR
          by currency,payment,10,EUR
          by invoice,payment,10,EUR
          unclear,payment,10,EUR
          too little,payment,9.99,EUR
          converted,payment,79,EUR
          refund of 1,refund,-5,EUR
      - input: ref('int_providers__named_orders')
        format: csv
        rows: |
          row_key,shop,order_id,strength,order_date,currency_code,amount_due,is_paid_here
          by amount,de,1,3,2025-06-02,EUR,10,true
          by amount,uk,1,3,2025-06-02,EUR,11,true
          by currency,de,2,3,2025-06-02,EUR,10,true
          by currency,uk,2,3,2025-06-02,USD,10,true
          by invoice,de,3,3,2025-06-02,EUR,10,true
          by invoice,uk,3,2,2025-06-02,EUR,10,true
          unclear,de,4,3,2025-06-02,EUR,10,true
          unclear,uk,4,3,2025-06-02,EUR,10,true
          too little,de,5,1,2025-06-02,EUR,10,true
          converted,de,6,3,2025-06-02,USD,100,true
          refund of 1,de,1,3,2025-06-02,EUR,10,false
          refund of 1,uk,1,3,2025-06-02,EUR,11,true
      - input: ref('int_shop__conversions')
        rows: [{currency_code: USD, order_date: 2025-06-02, multiplier: 1, divisor: 1.25}]
      - {input: ref('stg_settings__general'), rows: [{reporting_currency: EUR}]}
    expect:
      rows:
        - {shop: de, order_id: 1, is_only_order: true}
        - {shop: de, order_id: 2, is_only_order: true}
        - {shop: uk, order_id: 3, is_only_order: true}
        - {shop: de, order_id: 4, is_only_order: false}
        - {shop: uk, order_id: 4, is_only_order: false}
        - {shop: de, order_id: 6, is_only_order: true}
        - {shop: de, order_id: 1, is_only_order: true} # The refund goes to the order that has a payment.

  - name: a_refund_is_not_of_an_order_that_another_payment_paid
    description: The refund refers to a payment of May, which is in no file. The order in `uk` was paid in June.
    model: int_providers__candidates
    given:
      - input: ref('int_providers__transactions')
        format: csv
        rows: |
          row_key,provider,transaction_id,payment_id,kind,customer_amount,customer_currency
          paid,paypal,JUNE,JUNE,payment,80,EUR
          refunded,paypal,R,MAY,refund,-40,EUR
      - input: ref('int_providers__named_orders')
        format: csv
        rows: |
          row_key,shop,order_id,strength,currency_code,amount_due,is_paid_here
          paid,uk,7,3,EUR,80,true
          refunded,uk,7,3,EUR,80,true
          refunded,de,7,3,EUR,140,true
      - {input: ref('int_shop__conversions'), rows: []}
      - {input: ref('stg_settings__general'), rows: [{reporting_currency: EUR}]}
    expect:
      rows: [{row_key: paid, shop: uk}, {row_key: refunded, shop: de}]
