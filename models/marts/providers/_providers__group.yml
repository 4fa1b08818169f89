groups:
  - name: providers
    owner: {name: Starloom}
