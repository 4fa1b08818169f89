seeds:
  - name: stock_order_statuses
    description: >
      One row per order status that OpenCart installs, with its class. Its names, and status 5 as complete,
      apply only where the shop's own tables do not say.
    config:
      column_types: {order_status_id: bigint}
    columns:
      - name: order_status_id
        data_tests: [unique, not_null]
