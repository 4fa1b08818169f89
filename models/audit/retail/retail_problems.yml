models:
  - name: retail_problems
    description: One row per unknown SKU or missing status of a retail order.
