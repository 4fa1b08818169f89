groups:
  - name: dates
    owner: {name: Starloom}
