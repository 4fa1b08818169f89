groups:
  - name: payments
    owner: {name: Starloom}
