exposures:
  - name: bank_report
    label: "The HTML report: bank balances"
    type: dashboard
    description: A part of what `starloom report` writes. It reads the marts that this file names.
    owner: {name: Starloom}
    config:
      meta: {sources: [bank], position: 60}
    depends_on:
      - ref('fct_bank_statements')
