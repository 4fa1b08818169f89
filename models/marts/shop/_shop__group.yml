groups:
  - name: shop
    owner: {name: Starloom}
