groups:
  - name: bank
    owner: {name: Starloom}
