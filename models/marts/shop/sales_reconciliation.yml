models:
  - name: sales_reconciliation
    description: >
      One row per day with orders. It leads from "Total Sales" on OpenCart's dashboard to revenue, in the units that
      OpenCart stores.
    columns:
      - name: sales_date
        description: The day of the orders. NULL for orders with no date.
        data_tests: [unique]
      - name: opencart_total_sales
        description: The total of every order with a status above 0, as the dashboard sums it.
      - name: cancelled
        description: The part of that which was cancelled. Positive.
      - name: refunded
        description: The part of that which was refunded. Positive.
      - name: revenue_stored
        description: What remains.
      - name: revenue_eur
        description: "{{ doc('sum_of_revenue') }}"
      - name: orders_without_rate
        description: "{{ doc('orders_without_rate') }}"

unit_tests:
  - name: the_dashboard_counts_lost_orders
    model: sales_reconciliation
    given:
      - input: ref('int_shop__daily_totals')
        rows:
          - {store_id: 0, total_stored: 5, cancelled_stored: 4, refunded_stored: 0, revenue_stored: 1}
          - {store_id: 1, total_stored: 10, cancelled_stored: 0, refunded_stored: 8, revenue_stored: 2}
    expect:
      rows: [{opencart_total_sales: 15, cancelled: 4, refunded: 8, revenue_stored: 3}]
