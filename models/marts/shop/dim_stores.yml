models:
  - name: dim_stores
    description: One row per store that the shop has today.
    config:
      group: shop
      contract: {enforced: "{{ (target.type == 'duckdb') | as_bool }}"}
    data_tests:
      - starloom.unique_combination:
          arguments: {columns: [shop, store_id]}
    columns:
      - name: store_id
        data_type: bigint
        description: "{{ doc('store_id') }}"
      - name: store
        data_type: varchar
        description: "{{ doc('store') }}"
      - name: shop
        data_type: varchar
        description: "{{ doc('shop') }}"
