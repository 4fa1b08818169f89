exposures:
  - name: dealer_report
    label: "The HTML report: the car dealer"
    type: dashboard
    description: A part of what `starloom report` writes. The report can read only the marts that are listed here.
    owner: {name: Starloom}
    config:
      meta: {source: sales, position: 20}
    depends_on:
      - ref('fct_sales')
      - ref('dim_cars')
      - ref('dim_branches')
