exposures:
  - name: payroll_report
    label: "The HTML report: the payroll"
    type: dashboard
    description: A part of what `starloom report` writes. The report can read only the marts that are listed here.
    owner: {name: Starloom}
    config:
      meta: {source: payroll, position: 50}
    depends_on:
      - ref('dim_employees')
