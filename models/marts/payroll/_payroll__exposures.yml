exposures:
  - name: payroll_report
    label: "The HTML report: the payroll"
    type: dashboard
    description: A part of what `starloom report` writes. It reads the marts that this file names.
    owner: {name: Starloom}
    config:
      meta: {sources: [payroll], position: 50}
    depends_on:
      - ref('dim_employees')
