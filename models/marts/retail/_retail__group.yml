groups:
  - name: retail
    owner: {name: Starloom}
