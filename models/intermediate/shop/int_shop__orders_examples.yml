unit_tests:
  - name: amounts_come_from_what_was_charged
    description: Order 4 has no rate.
    model: int_shop__orders
    given:
      - input: ref('stg_opencart__orders')
        format: csv
        rows: |
          shop,order_id,order_date,currency_code,total_stored
          de,1,2024-03-01,EUR,100
          de,2,2024-03-01,IDR,12500000
          de,3,2024-03-01,PLN,123.45
          de,4,2024-03-01,VND,100
          de,5,2024-03-01,PLN,100
      - input: ref('int_shop__order_details')
        format: csv
        rows: |
          shop,order_id,magnitude_stored
          de,1,100
          de,2,12500000
          de,3,123.45
          de,4,100
          de,5,100
      - input: ref('int_shop__invoices')
        format: csv
        rows: |
          shop,order_id,applied_currency_value
          de,1,0.9
          de,2,16000
          de,3,1
          de,4,1
          de,5,3
      - input: ref('int_shop__conversions')
        format: csv
        rows: |
          currency_code,order_date,eur_multiplier,eur_divisor,multiplier,divisor
          EUR,2024-03-01,1,1,4,1
          IDR,2024-03-01,1,17000,4,17000
          PLN,2024-03-01,1,4,1,1
      - {input: ref('int_shop__order_events'), rows: []}
      - {input: ref('int_shop__statuses'), rows: []}
      - {input: ref('stg_opencart__contacts'), rows: []}
      - {input: ref('stg_settings__general'), rows: [{reporting_currency: PLN, first_impossible_day: 2024-05-02}]}
      - {input: ref('int_shop__settings'), rows: [{shop: de, void_status_id: "16"}]}
    expect:
      format: csv
      rows: |
        order_id,total_charged,total_eur,total
        1,90,90,360
        2,200000000000,11764705.8824,47058823.5294
        3,123.45,30.8625,123.45
        4,100,,
        5,300,75,300

  - name: only_possible_orders_that_are_open_or_complete_are_revenue
    description: Order 4 is a checkout that was started again, and order 5 a real order that was voided.
    model: int_shop__orders
    given:
      - input: ref('stg_opencart__orders')
        format: csv
        rows: |
          shop,order_id,order_status_id,order_date,currency_code,total_stored
          de,1,1,2024-03-01,PLN,10
          de,2,5,2024-03-01,PLN,20
          de,3,11,2024-03-01,PLN,30
          de,4,16,2024-03-01,PLN,40
          de,5,16,2024-03-01,PLN,50
          de,6,5,2099-01-01,PLN,60
          de,7,5,2024-03-01,PLN,70
          de,8,5,2024-03-01,PLN,80
      - input: ref('int_shop__order_details')
        format: csv
        rows: |
          shop,order_id,magnitude_stored,was_only_voided
          de,1,10,false
          de,2,20,false
          de,3,30,false
          de,4,40,true
          de,5,50,false
          de,6,60,false
          de,7,70,false
          de,8,,false
      - input: ref('int_shop__invoices')
        format: csv
        rows: |
          shop,order_id,applied_currency_value
          de,1,1
          de,2,1
          de,3,1
          de,4,1
          de,5,1
          de,6,1
          de,7,-1
          de,8,1
      - {input: ref('int_shop__conversions'), rows: [{currency_code: PLN, order_date: 2024-03-01, multiplier: 1, divisor: 1}]}
      - {input: ref('int_shop__order_events'), rows: []}
      - input: ref('int_shop__statuses')
        format: csv
        rows: |
          shop,order_status_id,is_revenue
          de,1,true
          de,5,true
          de,11,false
          de,16,false
      - {input: ref('stg_opencart__contacts'), rows: []}
      - {input: ref('stg_settings__general'), rows: [{reporting_currency: PLN, first_impossible_day: 2024-05-02}]}
      - {input: ref('int_shop__settings'), rows: [{shop: de, void_status_id: "16"}]}
    expect:
      format: csv
      rows: |
        order_id,is_confirmed,invalid_reason,revenue
        1,true,,10
        2,true,,20
        3,true,,0
        4,false,,0
        5,true,,0
        6,false,date,0
        7,false,currency value,0
        8,false,amount,0

  - name: revenue_is_what_the_order_sold
    description: >
      Order 1 sells a voucher, and order 2 is paid with it. PayPal has refunded 5 of order 3, and set the status
      Refunded. Order 4 is complete, and has been paid back in full.
    model: int_shop__orders
    given:
      - input: ref('stg_opencart__orders')
        format: csv
        rows: |
          shop,order_id,order_status_id,currency_code,total_stored
          de,1,5,PLN,119
          de,2,5,PLN,0
          de,3,11,PLN,100
          de,4,5,PLN,55.988
      - input: ref('int_shop__order_details')
        format: csv
        rows: |
          shop,order_id,magnitude_stored,vouchers_stored,prepaid_stored
          de,1,119,119,
          de,2,119,,-119
          de,3,100,,
          de,4,56,,
      - input: ref('int_shop__invoices')
        format: csv
        rows: |
          shop,order_id,applied_currency_value
          de,1,1
          de,2,1
          de,3,1
          de,4,1
      - input: ref('int_shop__order_events')
        format: csv
        rows: |
          shop,order_id,is_last,is_wholly_refunded,amount_due_after
          de,3,true,false,5
          de,4,true,true,55.99
      - {input: ref('int_shop__conversions'), rows: [{currency_code: PLN, multiplier: 1, divisor: 1}]}
      - input: ref('int_shop__statuses')
        format: csv
        rows: |
          shop,order_status_id,is_revenue
          de,1,true
          de,5,true
          de,11,false
          de,16,false
      - {input: ref('stg_opencart__contacts'), rows: []}
      - {input: ref('stg_settings__general'), rows: [{reporting_currency: PLN, first_impossible_day: 2024-05-02}]}
      - {input: ref('int_shop__settings'), rows: [{shop: de, void_status_id: "16"}]}
    expect:
      format: csv
      rows: |
        order_id,total,revenue,is_revenue
        1,119,0,true
        2,0,119,true
        3,100,95,true
        4,55.988,0,false
