models:
  - name: stg_retail__orders
    description: One row per retail order.
  - name: stg_retail__skus
    description: One row per SKU.
  - name: stg_retail__order_statuses
    description: One row per order that has a status.
