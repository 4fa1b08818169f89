models:
  - name: coupon_sales
    description: >
      One row per coupon code, over the orders that are revenue. An order with two coupons counts under both.
    config:
      group: shop
      contract: {enforced: "{{ (target.type == 'duckdb') | as_bool }}"}
    data_tests:
      - starloom.unique_combination:
          arguments: {columns: [shop, coupon_code]}
    columns:
      - name: coupon_code
        data_type: varchar
        description: "{{ doc('coupon_code') }}"
      - name: orders
        data_type: bigint
        description: "{{ doc('revenue_orders') }}"
      - name: discount
        data_type: decimal(38,4)
        description: "{{ doc('coupon_discount') }}"
      - name: revenue
        data_type: decimal(38,4)
        description: "{{ doc('sum_of_revenue') }}"
      - name: new_customers
        data_type: bigint
        description: Customers whose first order that is revenue had this coupon.
      - name: orders_left_out
        data_type: bigint
        description: "{{ doc('orders_left_out') }}"
      - name: shop
        data_type: varchar
        description: "{{ doc('shop') }}"

unit_tests:
  - name: a_coupon_counts_its_orders_and_the_customers_that_it_brought
    model: coupon_sales
    given:
      - input: ref('fct_order_coupons')
        rows:
          - {shop: de, coupon_code: SUN, discount: -10, revenue: 90, is_first_revenue: true}
          - {shop: de, coupon_code: SUN, discount: -5, revenue: 45, is_first_revenue: false}
          - {shop: de, coupon_code: SUN, is_first_revenue: false}
    expect:
      rows: [{coupon_code: SUN, orders: 3, discount: -15, revenue: 135, new_customers: 1, orders_left_out: 1}]
