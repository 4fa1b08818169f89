groups:
  - name: payroll
    owner: {name: Starloom}
