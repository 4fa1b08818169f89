models:
  - name: int_shop__orders
    description: One row per order or unconfirmed checkout, with its status class and its conversions.
    data_tests:
      - starloom.unique_integer:
          arguments: {columns: [shop, order_id]}
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: order_id
        description: "{{ doc('order_id') }}"
        data_tests: [not_null]
      - name: store_id
        description: "{{ doc('store_id') }}"
      - name: customer_key
        description: "{{ doc('customer_key') }}"
      - name: is_guest
        description: "{{ doc('is_guest') }}"
      - name: name
        description: "{{ doc('order_name') }}"
      - name: email
        description: "{{ doc('order_email') }}"
      - name: ordered_at
        description: "{{ doc('ordered_at') }}"
      - name: order_date
        description: "{{ doc('order_date') }}"
      - name: order_status_id
        description: "{{ doc('order_status_id') }}"
      - name: invalid_reason
        description: >
          `date`, `currency value` or `amount`, where the order has one that no shop can mean. It is then in no mart,
          and is a problem.
      - name: is_confirmed
        description: "Whether it is in `fct_orders`: it has a status, is no voided checkout, and is not impossible."
      - name: is_revenue
        description: "{{ doc('is_revenue') }}"
      - name: order_status
        description: "{{ doc('order_status') }}"
      - name: status_class
        description: "{{ doc('status_class') }}"
      - name: is_status_settled
        description: "{{ doc('is_status_settled') }}"
      - name: payment_method
        description: "{{ doc('payment_method') }}"
      - name: payment_code
        description: "{{ doc('payment_code') }}"
      - name: shipping_method
        description: "{{ doc('shipping_method') }}"
      - name: country
        description: "{{ doc('country') }}"
      - name: shipping_country
        description: "{{ doc('shipping_country') }}"
      - name: invoice_number
        description: "{{ doc('invoice_number') }}"
      - name: currency_code
        description: "{{ doc('currency_code') }}"
      - name: shop_rate_currency_code
        description: "{{ doc('shop_rate_currency_code') }}"
      - name: total_stored
        description: "{{ doc('total_stored') }}"
      - name: charged_per_stored
        description: The `currency_value` that applies. NULL for an impossible order.
      - name: total_charged
        description: "{{ doc('total_charged') }}"
      - name: eur_rate
        description: "{{ doc('eur_rate') }}"
      - name: eur_rate_date
        description: "{{ doc('eur_rate_date') }}"
      - name: eur_rate_origin
        description: "{{ doc('eur_rate_origin') }}"
      - name: eur_multiplier
        description: A stored amount times this, divided by `eur_divisor`, is in EUR.
      - name: eur_divisor
        description: "{{ doc('eur_divisor') }}"
      - name: total_eur
        description: "{{ doc('total_eur') }}"
      - name: revenue_eur
        description: "{{ doc('order_revenue_eur') }}"
      - name: reporting_currency
        description: "{{ doc('reporting_currency') }}"
      - name: multiplier
        description: A stored amount times this, divided by `divisor`, is in the reporting currency.
      - name: divisor
        description: "{{ doc('divisor') }}"
      - name: total
        description: "{{ doc('total') }}"
      - name: revenue
        description: "{{ doc('order_revenue') }}"

unit_tests:
  - name: amounts_come_from_what_was_charged
    description: Order 4 has no rate. Order 5 has no currency_value, and takes the shop's present one.
    model: int_shop__orders
    given:
      - input: ref('stg_opencart__orders')
        format: csv
        rows: |
          shop,order_id,order_date,currency_code,total_stored,currency_value,shop_rate_currency_code
          de,1,2024-03-01,EUR,100,0.9,
          de,2,2024-03-01,IDR,12500000,16000,
          de,3,2024-03-01,PLN,123.45,1,
          de,4,2024-03-01,VND,100,1,
          de,5,2024-03-01,PLN,100,,PLN
      - input: ref('int_shop__order_details')
        format: csv
        rows: |
          shop,order_id,magnitude_stored
          de,1,100
          de,2,12500000
          de,3,123.45
          de,4,100
          de,5,100
      - input: ref('int_shop__conversions')
        format: csv
        rows: |
          currency_code,order_date,eur_multiplier,eur_divisor,multiplier,divisor
          EUR,2024-03-01,1,1,4,1
          IDR,2024-03-01,1,17000,4,17000
          PLN,2024-03-01,1,4,1,1
      - input: ref('stg_opencart__currencies')
        rows: [{shop: de, currency_code: PLN, currency_value: 3}, {shop: de, currency_code: EUR, currency_value: 5}]
      - {input: ref('stg_opencart__contacts'), rows: []}
      - {input: ref('stg_settings__general'), rows: [{reporting_currency: PLN, first_impossible_day: 2024-05-02}]}
      - {input: ref('int_shop__settings'), rows: [{shop: de, void_status_id: "16"}]}
      - {input: ref('int_shop__statuses'), rows: []}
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
          shop,order_id,order_status_id,order_date,currency_code,total_stored,currency_value
          de,1,1,2024-03-01,PLN,10,1
          de,2,5,2024-03-01,PLN,20,1
          de,3,11,2024-03-01,PLN,30,1
          de,4,16,2024-03-01,PLN,40,1
          de,5,16,2024-03-01,PLN,50,1
          de,6,5,2099-01-01,PLN,60,1
          de,7,5,2024-03-01,PLN,70,-1
          de,8,5,2024-03-01,PLN,80,1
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
      - input: ref('int_shop__statuses')
        rows:
          - {shop: de, order_status_id: 1, is_revenue: true}
          - {shop: de, order_status_id: 5, is_revenue: true}
          - {shop: de, order_status_id: 11, is_revenue: false}
          - {shop: de, order_status_id: 16, is_revenue: false}
      - input: ref('int_shop__conversions')
        rows: [{currency_code: PLN, order_date: 2024-03-01, multiplier: 1, divisor: 1}]
      - {input: ref('stg_opencart__contacts'), rows: []}
      - {input: ref('stg_settings__general'), rows: [{reporting_currency: PLN, first_impossible_day: 2024-05-02}]}
      - {input: ref('int_shop__settings'), rows: [{shop: de, void_status_id: "16"}]}
      - {input: ref('stg_opencart__currencies'), rows: []}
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
