models:
  - name: sales_reconciliation
    description: >
      One row per day with orders. It leads from "Total Sales" on OpenCart's dashboard to revenue, in the units that
      OpenCart stores.
    data_tests:
      - starloom.unique_combination:
          arguments: {columns: [shop, sales_date]}
    columns:
      - name: sales_date
        description: "{{ doc('order_date') }}"
      - name: opencart_total_sales
        description: >
          The total of every order with a status above 0, as the dashboard sums it, less any that are impossible.
      - name: cancelled
        description: The part of that which was cancelled, with voided checkouts. Positive.
      - name: refunded
        description: The part of that which was refunded. Positive.
      - name: revenue_stored
        description: What remains.
      - name: revenue_eur
        description: "{{ doc('sum_of_revenue_eur') }}"
      - name: orders_without_rate
        description: "{{ doc('orders_without_rate') }}"
      - name: revenue
        description: "{{ doc('sum_of_revenue') }}"
      - name: orders_left_out
        description: "{{ doc('orders_left_out') }}"
      - name: shop
        description: "{{ doc('shop') }}"

unit_tests:
  - name: the_dashboard_counts_lost_orders
    model: sales_reconciliation
    given:
      - input: ref('int_shop__daily_totals')
        rows:
          - {shop: de, is_revenue: true, total_stored: 3, refunded_stored: 0}
          - {shop: de, is_revenue: false, total_stored: 12, refunded_stored: 8}
    expect:
      rows: [{opencart_total_sales: 15, cancelled: 4, refunded: 8, revenue_stored: 3}]
