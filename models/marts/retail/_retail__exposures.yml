exposures:
  - name: retail_report
    label: "The HTML report: retail orders"
    type: dashboard
    description: A part of what `starloom report` writes. It reads the marts that this file names.
    owner: {name: Starloom}
    config:
      meta: {sources: [retail], position: 30}
    depends_on:
      - ref('status_report')
