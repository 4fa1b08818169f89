exposures:
  - name: bank_report
    label: "The HTML report: bank balances"
    type: dashboard
    description: A part of what `starloom report` writes. The report can read only the marts that are listed here.
    owner: {name: Starloom}
    config:
      meta: {source: bank, position: 60}
    depends_on:
      - ref('fct_bank_statements')
