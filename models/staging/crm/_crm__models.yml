models:
  - name: stg_crm__categories
    description: One row per customer category.
  - name: stg_crm__customers
    description: One row per customer, with empty names as NULL.
