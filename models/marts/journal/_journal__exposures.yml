exposures:
  - name: journal_report
    label: "The HTML report: from sales to the bank"
    type: dashboard
    description: A part of what `starloom report` writes. It reads the marts that this file names.
    owner: {name: Starloom}
    config:
      meta: {sources: [paypal, stripe, bank], position: 15, optional_marts: [fct_payouts, daily_sales]}
    depends_on:
      - ref('daily_fees')
      - ref('fct_journal')
