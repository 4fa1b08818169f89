exposures:
  - name: shop_report
    label: "The HTML report: the shop"
    type: dashboard
    description: A part of what `starloom report` writes. It reads the marts that this file names.
    owner: {name: Starloom}
    config:
      meta: {sources: [opencart], position: 10, optional_marts: [unpaid_orders]}
    depends_on:
      - ref('fct_orders')
      - ref('fct_sales_ledger')
      - ref('fct_order_lines')
      - ref('fct_returns')
      - ref('dim_products')
      - ref('dim_shop_customers')
      - ref('dim_stores')
      - ref('fct_order_coupons')
      - ref('vat_return')
      - ref('tax_by_quarter')
      - ref('monthly_close')
      - ref('fct_order_changes')
      - ref('customer_cohorts')
      - ref('sales_reconciliation')
