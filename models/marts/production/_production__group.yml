groups:
  - name: production
    owner: {name: Starloom}
