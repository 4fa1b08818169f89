exposures:
  - name: report
    label: The HTML report
    type: dashboard
    description: What `starloom report` writes.
    owner: {name: Starloom}
    depends_on:
      - ref('fct_orders')
      - ref('fct_order_lines')
      - ref('dim_products')
      - ref('dim_shop_customers')
      - ref('daily_sales')
      - ref('customer_cohorts')
      - ref('sales_reconciliation')
      - ref('monthly_profit')
      - ref('status_report')
      - ref('production_totals')
      - ref('dim_employees')
      - ref('fct_bank_statements')
      - ref('problems')
