models:
  - name: daily_sales
    description: One row per day and store, from the first order to the last, with no gaps.
    data_tests:
      - starloom.unique_combination:
          arguments: {columns: [shop, sales_date, store_id]}
    columns:
      - name: sales_date
        description: "{{ doc('order_date') }}"
      - name: store_id
        description: "{{ doc('store_id') }}"
      - name: orders
        description: "{{ doc('orders') }}"
      - name: revenue_eur
        description: "{{ doc('sum_of_revenue_eur') }}"
      - name: orders_without_rate
        description: "{{ doc('orders_without_rate') }}"
      - name: revenue
        description: "{{ doc('sum_of_revenue') }}"
      - name: revenue_orders
        description: "{{ doc('revenue_orders') }}"
      - name: orders_left_out
        description: "{{ doc('orders_left_out') }}"
      - name: shop
        description: "{{ doc('shop') }}"

unit_tests:
  - name: days_without_orders_are_zero
    model: daily_sales
    given:
      - input: ref('int_shop__daily_totals')
        rows:
          - {shop: de, order_date: 2024-02-28, store_id: 0, orders: 1, revenue_eur: 10, orders_without_rate: 0}
          - {shop: de, order_date: 2024-03-01, store_id: 0, orders: 1, revenue_eur: 0, orders_without_rate: 1}
    expect:
      rows:
        - {sales_date: 2024-02-28, orders: 1, revenue_eur: 10, orders_without_rate: 0}
        - {sales_date: 2024-02-29, orders: 0, revenue_eur: 0, orders_without_rate: 0}
        - {sales_date: 2024-03-01, orders: 1, revenue_eur: 0, orders_without_rate: 1}
