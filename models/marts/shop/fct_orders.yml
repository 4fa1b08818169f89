models:
  - name: fct_orders
    description: >
      One row per confirmed order (status above 0), in EUR. Goods, discount, shipping, tax and other add up to
      `total_eur` exactly.
    columns:
      - name: order_id
        description: "{{ doc('order_id') }}"
        data_tests: [starloom.unique_integer, not_null]
      - name: store_id
        description: "{{ doc('store_id') }}"
      - name: customer_key
        description: "{{ doc('customer_key') }}"
      - name: ordered_at
        description: "{{ doc('ordered_at') }}"
      - name: order_status_id
        description: The order's status today.
      - name: order_status
        description: "{{ doc('order_status') }}"
      - name: status_class
        description: "`open`, `complete`, `cancelled` or `refunded`."
        data_tests:
          - accepted_values:
              arguments: {values: [open, complete, cancelled, refunded]}
      - name: currency_code
        description: "{{ doc('currency_code') }}"
      - name: total_stored
        description: "{{ doc('total_stored') }}"
      - name: total_charged
        description: "{{ doc('total_charged') }}"
      - name: eur_rate
        description: "{{ doc('eur_rate') }}"
      - name: eur_rate_date
        description: "{{ doc('eur_rate_date') }}"
      - name: eur_rate_origin
        description: "{{ doc('eur_rate_origin') }}"
      - name: total_eur
        description: "{{ doc('total_eur') }}"
      - name: revenue_eur
        description: "`total_eur` for an open or complete order, and 0 for the others."
      - name: goods_eur
        description: The sub-total, before discounts and tax. Gift vouchers sold are in it.
      - name: discount_eur
        description: Coupons and reward points. Negative.
      - name: shipping_eur
        description: Shipping, before tax.
      - name: tax_eur
        description: All tax, that on shipping too.
      - name: other_eur
        description: The rest of the total, such as fees, and vouchers or store credit used to pay.
      - name: payment_method
        description: Its name as the shopper saw it.
      - name: shipping_method
        description: Its name as the shopper saw it.
      - name: country
        description: The country of the billing address, or else of the shipping address.
      - name: is_first_order
        description: Whether this is the customer's earliest confirmed order.

unit_tests:
  - name: the_parts_add_up_after_rounding
    description: At three units to the euro, each part would round to 0.3333 and a ten-thousandth would go missing.
    model: fct_orders
    given:
      - input: ref('int_shop__orders')
        rows:
          - {order_id: 1, customer_key: a, is_confirmed: true, eur_multiplier: 1, eur_divisor: 3, total_eur: 1}
          - {order_id: 2, customer_key: b, is_confirmed: true, eur_multiplier: 1, eur_divisor: 1, total_eur: 65}
      - {input: ref('int_shop__order_sequence'), rows: []}
      - input: ref('stg_opencart__order_totals')
        format: csv
        rows: |
          order_id,part,amount_stored
          1,goods,1
          1,shipping,1
          1,tax,1
          1,total,3
          2,goods,100
          2,discount,-20
          2,tax,4
          2,tax,6
          2,other,-25
    expect:
      format: csv
      rows: |
        order_id,goods_eur,discount_eur,shipping_eur,tax_eur,other_eur
        1,0.3333,0,0.3334,0.3333,0
        2,100,-20,0,10,-25

  - name: only_confirmed_orders_and_one_first_order
    model: fct_orders
    given:
      - input: ref('int_shop__orders')
        rows:
          - {order_id: 1, customer_key: a, is_confirmed: false, ordered_at: "2024-01-01 00:00:00"}
          - {order_id: 2, customer_key: a, is_confirmed: true, ordered_at: "2024-03-01 00:00:00"}
          - {order_id: 3, customer_key: a, is_confirmed: true, ordered_at: "2024-02-01 00:00:00"}
      - {input: ref('int_shop__order_sequence'), rows: [{order_id: 3, is_first_order: true}]}
      - {input: ref('stg_opencart__order_totals'), rows: []}
    expect:
      rows: [{order_id: 2, is_first_order: false}, {order_id: 3, is_first_order: true}]
