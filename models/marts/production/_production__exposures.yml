exposures:
  - name: production_report
    label: "The HTML report: production"
    type: dashboard
    description: A part of what `starloom report` writes. The report can read only the marts that are listed here.
    owner: {name: Starloom}
    config:
      meta: {source: production, position: 40}
    depends_on:
      - ref('production_totals')
