models:
  - name: fct_orders
    description: >
      One row per confirmed order. Goods, discount, shipping, tax and other add up to `total` exactly, in the reporting
      currency and in EUR. An order with no rows in `order_total` has all of it in `other`, and NULL in the rest.
    config:
      group: shop
      meta:
        first_columns: [order_id, ordered_at, order_status, total, revenue, reporting_currency, total_charged, currency_code, shop]
      contract: {enforced: "{{ (target.type == 'duckdb') | as_bool }}"}
    data_tests:
      - starloom.unique_integer:
          arguments: {columns: [shop, order_id]}
    columns:
      - name: order_id
        data_type: bigint
        description: "{{ doc('order_id') }}"
        data_tests: [not_null]
      - name: store_id
        data_type: bigint
        description: "{{ doc('store_id') }}"
      - name: customer_key
        data_type: varchar
        description: "{{ doc('customer_key') }}"
      - name: ordered_at
        data_type: timestamp
        description: "{{ doc('ordered_at') }}"
      - name: order_status_id
        data_type: bigint
        description: "{{ doc('order_status_id') }}"
      - name: order_status
        data_type: varchar
        description: "{{ doc('order_status') }}"
      - name: status_class
        data_type: varchar
        description: "{{ doc('status_class') }}"
        data_tests:
          - accepted_values:
              arguments: {values: [open, complete, cancelled, refunded]}
      - name: currency_code
        data_type: varchar
        description: "{{ doc('currency_code') }}"
      - name: total_stored
        data_type: decimal(18,4)
        description: "{{ doc('total_stored') }}"
      - name: total_charged
        data_type: decimal(34,12)
        description: "{{ doc('total_charged') }}"
      - name: eur_rate
        data_type: decimal(28,8)
        description: "{{ doc('eur_rate') }}"
      - name: eur_rate_date
        data_type: date
        description: "{{ doc('eur_rate_date') }}"
      - name: eur_rate_origin
        data_type: varchar
        description: "{{ doc('eur_rate_origin') }}"
      - name: total_eur
        data_type: decimal(24,4)
        description: "{{ doc('total_eur') }}"
      - name: revenue_eur
        data_type: decimal(24,4)
        description: "{{ doc('order_revenue_eur') }}"
      - name: goods_eur
        data_type: decimal(25,4)
        description: "`goods` in EUR."
      - name: discount_eur
        data_type: decimal(24,4)
        description: "{{ doc('discount_eur') }}"
      - name: shipping_eur
        data_type: decimal(25,4)
        description: "`shipping` in EUR."
      - name: tax_eur
        data_type: decimal(25,4)
        description: "{{ doc('tax_eur') }}"
      - name: other_eur
        data_type: decimal(25,4)
        description: "`other` in EUR."
      - name: payment_method
        data_type: varchar
        description: "{{ doc('payment_method') }}"
      - name: shipping_method
        data_type: varchar
        description: "{{ doc('shipping_method') }}"
      - name: country
        data_type: varchar
        description: "{{ doc('country') }}"
      - name: is_first_order
        data_type: boolean
        description: "{{ doc('is_first_order') }}"
      - name: reporting_currency
        data_type: varchar
        description: "{{ doc('reporting_currency') }}"
      - name: total
        data_type: decimal(24,4)
        description: "{{ doc('total') }}"
      - name: revenue
        data_type: decimal(24,4)
        description: "{{ doc('order_revenue') }}"
      - name: goods
        data_type: decimal(25,4)
        description: The sub-total, before discounts and tax. Gift vouchers sold are in it.
      - name: discount
        data_type: decimal(24,4)
        description: What coupons, reward points and extensions took off. Negative.
      - name: shipping
        data_type: decimal(25,4)
        description: Shipping, before tax.
      - name: tax
        data_type: decimal(25,4)
        description: All tax, that on shipping too.
      - name: other
        data_type: decimal(25,4)
        description: The rest of the total, such as fees, and vouchers or store credit used to pay.
      - name: invoice_number
        data_type: varchar
        description: "{{ doc('invoice_number') }}"
      - name: payment_code
        data_type: varchar
        description: "{{ doc('payment_code') }}"
      - name: shipping_country
        data_type: varchar
        description: "{{ doc('shipping_country') }}"
      - name: coupon_code
        data_type: varchar
        description: "{{ doc('order_coupon') }}"
      - name: is_revenue
        data_type: boolean
        description: "{{ doc('is_revenue') }}"
      - name: is_in_catalogue_currency
        data_type: boolean
        description: >
          Whether it was charged in the currency of the catalogue's prices, so that `total_stored` is `total_charged`.
          False for a total of 0, which says nothing.
      - name: shop
        data_type: varchar
        description: "{{ doc('shop') }}"
      - name: revenue_stored
        data_type: decimal(24,4)
        description: "{{ doc('revenue_stored') }}"
      - name: revenue_charged
        data_type: decimal(34,12)
        description: "{{ doc('revenue_charged') }}"
      - name: shipping_discount
        data_type: decimal(24,4)
        description: The part of `discount` that went to shipping. The rest is on the order's lines.

unit_tests:
  - name: an_order_is_in_the_catalogues_currency_if_it_was_charged_what_is_stored
    model: fct_orders
    given:
      - input: ref('int_shop__orders')
        format: csv
        rows: |
          shop,order_id,is_confirmed,total_stored,total_charged
          de,1,true,10,10
          de,2,true,10,9.2
          de,3,true,0,0
      - {input: ref('int_shop__order_sequence'), rows: []}
      - {input: ref('int_shop__order_details'), rows: [{shop: de, order_id: 1}, {shop: de, order_id: 2}, {shop: de, order_id: 3}]}
      - {input: ref('int_shop__line_discounts'), rows: []}
    expect:
      format: csv
      rows: |
        order_id,is_in_catalogue_currency
        1,true
        2,false
        3,false

  - name: the_parts_add_up_after_rounding
    description: >
      At three units to the euro, each part would round to 0.3333 and a ten-thousandth would go missing. Order 3 has
      no rows in order_total.
    model: fct_orders
    given:
      - input: ref('int_shop__orders')
        rows:
          - {shop: de, order_id: 1, customer_key: a, is_confirmed: true, eur_multiplier: 1, eur_divisor: 3, total_eur: 1}
          - {shop: de, order_id: 2, customer_key: b, is_confirmed: true, eur_multiplier: 1, eur_divisor: 1, total_eur: 65}
          - {shop: de, order_id: 3, customer_key: c, is_confirmed: true, eur_multiplier: 1, eur_divisor: 1, total_eur: 40}
      - {input: ref('int_shop__order_sequence'), rows: []}
      - input: ref('int_shop__order_details')
        format: csv
        rows: |
          shop,order_id,has_totals,goods_stored,discount_stored,shipping_stored,tax_stored
          de,1,true,1,,1,1
          de,2,true,100,-20,,10
          de,3,false,,,,
      - {input: ref('int_shop__line_discounts'), rows: []}
    expect:
      format: csv
      rows: |
        order_id,goods_eur,discount_eur,shipping_eur,tax_eur,other_eur
        1,0.3333,0,0.3334,0.3333,0
        2,100,-20,0,10,-25
        3,,,,,40

  - name: only_confirmed_orders_and_one_first_order
    model: fct_orders
    given:
      - input: ref('int_shop__orders')
        rows:
          - {shop: de, order_id: 1, customer_key: a, is_confirmed: false, ordered_at: "2024-01-01 00:00:00"}
          - {shop: de, order_id: 2, customer_key: a, is_confirmed: true, ordered_at: "2024-03-01 00:00:00"}
          - {shop: de, order_id: 3, customer_key: a, is_confirmed: true, ordered_at: "2024-02-01 00:00:00"}
      - {input: ref('int_shop__order_sequence'), rows: [{shop: de, order_id: 3, is_first_order: true}]}
      - {input: ref('int_shop__order_details'), rows: [{shop: de, order_id: 1}, {shop: de, order_id: 2}, {shop: de, order_id: 3}]}
      - {input: ref('int_shop__line_discounts'), rows: []}
    expect:
      rows: [{order_id: 2, is_first_order: false}, {order_id: 3, is_first_order: true}]
