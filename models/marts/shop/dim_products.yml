models:
  - name: dim_products
    description: One row per product in the catalogue, or deleted from it but still on an order.
    config:
      group: shop
      contract: {enforced: "{{ (target.type == 'duckdb') | as_bool }}"}
      meta: {typed_by_source: [stock]}
    data_tests:
      - starloom.unique_combination:
          arguments: {columns: [shop, product_id]}
    columns:
      - name: product_id
        data_type: bigint
        description: "{{ doc('product_id') }}"
        data_tests: [not_null]
      - name: product_name
        data_type: varchar
        description: "{{ doc('product_name') }}"
      - name: model
        data_type: varchar
        description: "{{ doc('model') }}"
      - name: category
        data_type: varchar
        description: "{{ doc('category') }}"
      - name: is_deleted
        data_type: boolean
        description: Whether it is gone from the catalogue.
      - name: sku
        data_type: varchar
        description: "{{ doc('sku') }}"
      - name: price
        data_type: decimal(18,4)
        description: "{{ doc('price') }}"
      - name: stock
        data_type: bigint
        description: "{{ doc('stock') }}"
      - name: last_sold_on
        data_type: date
        description: The day of the product's last order that is revenue.
      - name: shop
        data_type: varchar
        description: "{{ doc('shop') }}"

unit_tests:
  - name: a_deleted_product_keeps_its_last_name
    model: dim_products
    given:
      - input: ref('stg_opencart__products')
        rows: [{shop: de, product_id: 1, model: K1}]
      - input: ref('stg_opencart__product_names')
        rows: [{shop: de, product_id: 1, language_id: 1, product_name: Kettle}]
      - input: ref('int_shop__last_lines')
        rows:
          - {shop: de, product_id: 1, product_name: Bouilloire, model: K0}
          - {shop: de, product_id: 2, product_name: Frying pan, model: P2}
      - {input: ref('int_shop__product_categories'), rows: []}
      - input: ref('product_sales')
        rows: [{shop: de, product_id: 1, last_sold_on: 2024-01-31}, {shop: de, product_id: 1, last_sold_on: 2024-02-03}]
      - {input: ref('int_shop__settings'), rows: [{shop: de, admin_language_id: 1}]}
    expect:
      rows:
        - {product_id: 1, product_name: Kettle, model: K1, is_deleted: false, last_sold_on: 2024-02-03}
        - {product_id: 2, product_name: Frying pan, model: P2, is_deleted: true, last_sold_on: null}
