models:
  - name: dim_shop_customers
    description: One row per account or guest with a confirmed order.
    config:
      group: shop
      contract: {enforced: "{{ (target.type == 'duckdb') | as_bool }}"}
      meta:
        label: Shop customers
    data_tests:
      - starloom.unique_combination:
          arguments: {columns: [shop, customer_key]}
    columns:
      - name: customer_key
        data_type: varchar
        description: "{{ doc('customer_key') }}"
        data_tests: [not_null]
      - name: is_guest
        data_type: boolean
        description: "{{ doc('is_guest') }}"
      - name: first_order_at
        data_type: timestamp
        description: Their earliest confirmed order.
      - name: last_order_at
        data_type: timestamp
        description: Their latest confirmed order.
      - name: orders
        data_type: bigint
        description: "{{ doc('orders') }}"
      - name: revenue_eur
        data_type: decimal(38,4)
        description: "{{ doc('sum_of_revenue_eur') }}"
      - name: orders_without_rate
        data_type: bigint
        description: "{{ doc('orders_without_rate') }}"
      - name: first_order_id
        data_type: bigint
        description: The order of `first_order_at`.
        data_tests:
          - starloom.integer_relationships:
              arguments: {to: ref('fct_orders'), field: order_id, within: shop}
      - name: revenue
        data_type: decimal(38,4)
        description: "{{ doc('sum_of_revenue') }}"
      - name: revenue_orders
        data_type: bigint
        description: "{{ doc('revenue_orders') }}"
      - name: orders_left_out
        data_type: bigint
        description: "{{ doc('orders_left_out') }}"
      - name: name
        data_type: varchar
        description: The name on the customer's latest order. NULL unless `contacts` is on.
      - name: email
        data_type: varchar
        description: The email on the customer's latest order. NULL unless `contacts` is on.
      - name: shop
        data_type: varchar
        description: "{{ doc('shop') }}"

unit_tests:
  - name: a_customer_counts_orders_without_a_rate
    model: dim_shop_customers
    given:
      - input: ref('int_shop__orders')
        format: csv
        rows: |
          shop,order_id,customer_key,is_confirmed,ordered_at,total_eur,revenue_eur
          de,1,a,true,2024-01-01 00:00:00,10,10
          de,2,a,true,2024-02-01 00:00:00,,
          de,3,a,false,2024-03-01 00:00:00,5,0
          de,4,b,false,,,
      - input: ref('int_shop__order_sequence')
        rows: [{shop: de, order_id: 1, is_first_order: true}, {shop: de, order_id: 2, is_first_order: false}]
    expect:
      format: csv
      rows: |
        customer_key,last_order_at,orders,revenue_eur,orders_without_rate,first_order_id
        a,2024-02-01 00:00:00,2,10,1,1
