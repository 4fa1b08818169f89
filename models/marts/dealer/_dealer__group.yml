groups:
  - name: dealer
    owner: {name: Starloom}
