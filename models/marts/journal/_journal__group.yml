groups:
  - name: journal
    owner: {name: Starloom}
