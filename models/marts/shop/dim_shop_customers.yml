models:
  - name: dim_shop_customers
    description: One row per account or guest with a confirmed order.
    columns:
      - name: customer_key
        description: "{{ doc('customer_key') }}"
        data_tests: [unique, not_null]
      - name: is_guest
        description: Whether they ordered without an account.
      - name: first_order_at
        description: Their earliest confirmed order.
      - name: last_order_at
        description: Their latest confirmed order.
      - name: orders
        description: Their confirmed orders, cancelled and refunded ones too.
      - name: revenue_eur
        description: "{{ doc('sum_of_revenue') }}"
      - name: orders_without_rate
        description: "{{ doc('orders_without_rate') }}"
      - name: first_order_id
        description: The order of `first_order_at`.

unit_tests:
  - name: a_customer_counts_orders_without_a_rate
    model: dim_shop_customers
    given:
      - input: ref('int_shop__orders')
        rows:
          - {customer_key: a, is_confirmed: true, ordered_at: "2024-01-01 00:00:00", total_eur: 10, revenue_eur: 10}
          - {customer_key: a, is_confirmed: true, ordered_at: "2024-02-01 00:00:00"}
          - {customer_key: a, is_confirmed: false, ordered_at: "2024-03-01 00:00:00", total_eur: 5, revenue_eur: 0}
          - {customer_key: b, is_confirmed: false}
    expect:
      rows:
        - {customer_key: a, last_order_at: "2024-02-01 00:00:00", orders: 2, revenue_eur: 10, orders_without_rate: 1}

  - name: an_unconfirmed_checkout_is_not_a_first_order
    model: dim_shop_customers
    given:
      - input: ref('int_shop__orders')
        rows:
          - {order_id: 1, customer_key: a, is_confirmed: false, ordered_at: "2024-01-01 00:00:00"}
          - {order_id: 2, customer_key: a, is_confirmed: true, ordered_at: "2024-03-01 00:00:00"}
          - {order_id: 3, customer_key: a, is_confirmed: true, ordered_at: "2024-02-01 00:00:00"}
          - {order_id: 4, customer_key: b, is_confirmed: true}
          - {order_id: 5, customer_key: b, is_confirmed: true, ordered_at: "2024-02-01 00:00:00"}
    expect:
      rows: [{customer_key: a, first_order_id: 3}, {customer_key: b, first_order_id: 5}]
