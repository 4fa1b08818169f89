models:
  - name: dim_stores
    description: One row per store that the shop has today.
    data_tests:
      - starloom.unique_combination:
          arguments: {columns: [shop, store_id]}
    columns:
      - name: store_id
        description: "{{ doc('store_id') }}"
      - name: store
        description: "{{ doc('store') }}"
      - name: shop
        description: "{{ doc('shop') }}"
