exposures:
  - name: dealer_report
    label: "The HTML report: the car dealer"
    type: dashboard
    description: A part of what `starloom report` writes. It reads the marts that this file names.
    owner: {name: Starloom}
    config:
      meta: {sources: [sales], position: 20}
    depends_on:
      - ref('fct_sales')
      - ref('dim_cars')
      - ref('dim_branches')
