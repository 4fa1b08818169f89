models:
  - name: fct_order_coupons
    description: One row per order that is revenue and coupon that it used.
    config:
      group: shop
      contract: {enforced: "{{ (target.type == 'duckdb') | as_bool }}"}
    data_tests:
      - starloom.unique_combination:
          arguments: {columns: [shop, order_id, coupon_code]}
    columns:
      - name: order_id
        data_type: bigint
        description: "{{ doc('order_id') }}"
      - name: coupon_code
        data_type: varchar
        description: "{{ doc('coupon_code') }}"
      - name: store_id
        data_type: bigint
        description: "{{ doc('store_id') }}"
      - name: order_date
        data_type: date
        description: "{{ doc('order_date') }}"
      - name: discount
        data_type: decimal(24,4)
        description: "{{ doc('coupon_discount') }}"
      - name: revenue
        data_type: decimal(24,4)
        description: "{{ doc('order_revenue') }}"
      - name: is_first_revenue
        data_type: boolean
        description: "{{ doc('is_first_revenue') }}"
      - name: shop
        data_type: varchar
        description: "{{ doc('shop') }}"

unit_tests:
  - name: reward_points_are_no_coupon_and_a_cancelled_order_used_none
    model: fct_order_coupons
    given:
      - input: ref('stg_opencart__order_totals')
        rows:
          - {shop: de, order_id: 1, is_coupon: true, coupon_code: SUN, amount_stored: -10}
          - {shop: de, order_id: 1, is_coupon: false, amount_stored: -3}
          - {shop: de, order_id: 2, is_coupon: true, coupon_code: SUN, amount_stored: -10}
      - input: ref('int_shop__orders')
        rows: [{shop: de, order_id: 1, is_revenue: true, multiplier: 4, divisor: 1}, {shop: de, order_id: 2, is_revenue: false}]
      - {input: ref('int_shop__order_sequence'), rows: [{shop: de, order_id: 1}, {shop: de, order_id: 2}]}
    expect:
      rows: [{order_id: 1, coupon_code: SUN, discount: -40}]
