exposures:
  - name: payments_report
    label: "The HTML report: unpaid orders"
    type: dashboard
    description: A card in the shop's part of what `starloom report` writes.
    owner: {name: Starloom}
    depends_on:
      - ref('unpaid_orders')
