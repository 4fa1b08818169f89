models:
  - name: int_shop__order_sequence
    description: >
      One row per confirmed order, with its place among its customer's orders. A customer's next order leaves these
      rows as they are, so the models that follow this one see only the new order.
    columns:
      - name: order_id
        description: "{{ doc('order_id') }}"
      - name: customer_key
        description: "{{ doc('customer_key') }}"
      - name: order_date
        description: The day of the order.
      - name: first_month
        description: The first day of the month of the customer's first order.
      - name: is_first_order
        description: Whether this is the customer's earliest confirmed order.
      - name: is_first_in_month
        description: Whether it is their earliest in its month, or among those with no date. Counting these counts customers.

unit_tests:
  - name: an_unconfirmed_checkout_is_not_a_first_order
    model: int_shop__order_sequence
    given:
      - input: ref('int_shop__orders')
        rows:
          - {order_id: 1, customer_key: a, is_confirmed: false, ordered_at: "2024-01-01 00:00:00"}
          - {order_id: 2, customer_key: a, is_confirmed: true, ordered_at: "2024-03-01 00:00:00"}
          - {order_id: 3, customer_key: a, is_confirmed: true, ordered_at: "2024-02-01 00:00:00"}
          - {order_id: 4, customer_key: b, is_confirmed: true}
          - {order_id: 5, customer_key: b, is_confirmed: true, ordered_at: "2024-02-01 00:00:00"}
    expect:
      rows:
        - {order_id: 2, is_first_order: false}
        - {order_id: 3, is_first_order: true}
        - {order_id: 4, is_first_order: false}
        - {order_id: 5, is_first_order: true}

  - name: a_customer_counts_once_in_each_month
    model: int_shop__order_sequence
    given:
      - input: ref('int_shop__orders')
        format: csv
        rows: |
          order_id,customer_key,is_confirmed,ordered_at,order_date
          1,a,true,2023-12-31 12:00:00,2023-12-31
          2,a,true,2024-01-01 12:00:00,2024-01-01
          3,a,true,2024-01-31 12:00:00,2024-01-31
          4,a,true,,
          5,a,true,,
    expect:
      rows:
        - {order_id: 1, first_month: 2023-12-01, is_first_in_month: true}
        - {order_id: 2, first_month: 2023-12-01, is_first_in_month: true}
        - {order_id: 3, first_month: 2023-12-01, is_first_in_month: false}
        - {order_id: 4, first_month: 2023-12-01, is_first_in_month: true}
        - {order_id: 5, first_month: 2023-12-01, is_first_in_month: false}
