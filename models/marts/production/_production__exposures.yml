exposures:
  - name: production_report
    label: "The HTML report: production"
    type: dashboard
    description: A part of what `starloom report` writes. It reads the marts that this file names.
    owner: {name: Starloom}
    config:
      meta: {sources: [production], position: 40}
    depends_on:
      - ref('production_totals')
