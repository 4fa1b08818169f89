models:
  - name: daily_sales
    description: >
      One row per day and store, from its shop's first order to its last order or refund, with no gaps. Revenue is on the
      day of its order, and net sales on the day of each ledger entry.
    config:
      group: shop
      contract: {enforced: "{{ (target.type == 'duckdb') | as_bool }}"}
    data_tests:
      - starloom.unique_combination:
          arguments: {columns: [shop, sales_date, store_id]}
    columns:
      - name: sales_date
        data_type: date
        description: "{{ doc('order_date') }}"
      - name: store_id
        data_type: bigint
        description: "{{ doc('store_id') }}"
      - name: orders
        data_type: bigint
        description: "{{ doc('orders') }}"
      - name: revenue_eur
        data_type: decimal(38,4)
        description: "{{ doc('sum_of_revenue_eur') }}"
      - name: orders_without_rate
        data_type: bigint
        description: "{{ doc('orders_without_rate') }}"
      - name: revenue
        data_type: decimal(38,4)
        description: "{{ doc('sum_of_revenue') }}"
      - name: revenue_orders
        data_type: bigint
        description: "{{ doc('revenue_orders') }}"
      - name: orders_left_out
        data_type: bigint
        description: "{{ doc('orders_left_out') }}"
      - name: shop
        data_type: varchar
        description: "{{ doc('shop') }}"
      - name: net_sales
        data_type: decimal(38,4)
        description: "{{ doc('sum_of_net_sales') }}"
      - name: refunds
        data_type: decimal(38,4)
        description: "{{ doc('sum_of_refunds') }}"
      - name: entries_left_out
        data_type: bigint
        description: "{{ doc('entries_left_out') }}"

unit_tests:
  - name: a_day_without_orders_is_zero_and_one_without_a_rate_is_unknown
    description: The order of 2 March has no rate either, but was cancelled.
    model: daily_sales
    given:
      - input: ref('int_shop__daily_totals')
        rows:
          - {shop: de, order_date: 2024-02-28, store_id: 0, orders: 1, revenue_eur: 10, orders_without_rate: 0}
          - {shop: de, order_date: 2024-03-01, store_id: 0, orders: 1, revenue_eur: 0, orders_without_rate: 1, is_revenue: true}
          - {shop: de, order_date: 2024-03-02, store_id: 0, orders: 1, revenue_eur: 0, orders_without_rate: 1, is_revenue: false}
      - {input: ref('int_shop__daily_entries'), rows: []}
    expect:
      rows:
        - {sales_date: 2024-02-28, orders: 1, revenue_eur: 10, orders_without_rate: 0}
        - {sales_date: 2024-02-29, orders: 0, revenue_eur: 0, orders_without_rate: 0}
        - {sales_date: 2024-03-01, orders: 1, revenue_eur: null, orders_without_rate: 1}
        - {sales_date: 2024-03-02, orders: 1, revenue_eur: 0, orders_without_rate: 1}

  - name: a_refund_lowers_the_net_sales_of_its_own_day
    model: daily_sales
    given:
      - input: ref('int_shop__daily_totals')
        format: csv
        rows: |
          shop,order_date,store_id,orders,revenue
          de,2024-03-01,0,1,59.5
      - input: ref('int_shop__daily_entries')
        format: csv
        rows: |
          shop,entry_date,store_id,net_sales,refunds
          de,2024-03-01,0,100,0
          de,2024-03-03,0,-50,-50
    expect:
      format: csv
      rows: |
        sales_date,revenue,net_sales,refunds
        2024-03-01,59.5,100,0
        2024-03-02,0,0,0
        2024-03-03,0,-50,-50
