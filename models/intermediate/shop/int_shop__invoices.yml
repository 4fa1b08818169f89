models:
  - name: int_shop__invoices
    description: >
      One row per order or checkout, with the amounts that its invoice shows: as charged, and rounded to its currency's
      places.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: order_id
        description: "{{ doc('order_id') }}"
      - name: order_date
        description: "{{ doc('order_date') }}"
      - name: order_status_id
        description: "{{ doc('order_status_id') }}"
      - name: payment_code
        description: "{{ doc('payment_code') }}"
      - name: invoice_number
        description: "{{ doc('invoice_number') }}"
      - name: currency_code
        description: "{{ doc('currency_code') }}"
      - name: shop_rate_currency_code
        description: The currency, where the order has no `currency_value` and takes the shop's present one.
      - name: applied_currency_value
        description: The order's `currency_value`, or the shop's present one where it has none.
      - name: charged_per_stored
        description: The same, but NULL where it or an amount of the order is impossible.
      - name: decimal_places
        description: The places of the currency in the shop, or else by ISO 4217.
      - name: tax
        description: The sum of its rounded tax rows. NULL where the order has no totals, as is `prepaid`.
      - name: vouchers_sold
        description: The gift vouchers that it sells.
      - name: prepaid
        description: What gift vouchers and store credit paid. Positive.
      - name: amount_due
        description: Its total, which the shopper pays.

unit_tests:
  - name: an_invoice_rounds_each_row_in_its_own_currency
    description: >
      Order 1 has two taxes that round down. Order 2 is in yen, at the shop's present rate. Order 3 sells a voucher and
      spends store credit. Order 4 has no totals.
    model: int_shop__invoices
    given:
      - input: ref('stg_opencart__orders')
        format: csv
        rows: |
          shop,order_id,currency_code,currency_value,total_stored
          de,1,EUR,1,10.228
          de,2,JPY,,12.34
          de,3,EUR,1,30
          de,4,EUR,1,7
      - input: ref('int_shop__order_details')
        format: csv
        rows: |
          shop,order_id,magnitude_stored,has_totals
          de,1,11,true
          de,2,13,true
          de,3,50,true
          de,4,7,false
      - {input: ref('stg_opencart__currencies'), rows: [{shop: de, currency_code: JPY, currency_value: 150}]}
      - {input: ref('int_shop__currency_places'), rows: []}
      - input: ref('stg_opencart__order_totals')
        format: csv
        rows: |
          shop,order_id,part,amount_stored
          de,1,tax,0.114
          de,1,tax,0.114
          de,2,tax,1.23
          de,3,prepaid,-20
      - {input: ref('stg_opencart__vouchers_sold'), rows: [{shop: de, order_id: 3, amount_stored: 50}]}
    expect:
      format: csv
      rows: |
        order_id,tax,vouchers_sold,prepaid,amount_due
        1,0.22,0,0,10.23
        2,185,0,0,1851
        3,0,50,20,30
        4,,0,,7
