models:
  - name: int_shop__product_categories
    description: One row per product that is in a category, with the one category that it counts under.
    data_tests:
      - starloom.unique_combination:
          arguments: {columns: [shop, product_id]}
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: product_id
        description: "{{ doc('product_id') }}"
        data_tests: [not_null]
      - name: category
        description: "{{ doc('category') }}"

unit_tests:
  - name: a_subcategory_wins_then_the_oldest
    model: int_shop__product_categories
    given:
      - input: ref('stg_opencart__product_categories')
        rows: [{shop: de, product_id: 1, category_id: 1}, {shop: de, product_id: 1, category_id: 2}, {shop: de, product_id: 1, category_id: 3}]
      - input: ref('stg_opencart__categories')
        rows: [{shop: de, category_id: 1, parent_id: null}, {shop: de, category_id: 2, parent_id: 1}, {shop: de, category_id: 3, parent_id: 1}]
      - input: ref('stg_opencart__category_names')
        rows: [{shop: de, category_id: 1, category: Kitchen}, {shop: de, category_id: 2, category: Pans}, {shop: de, category_id: 3, category: Sale}]
      - input: ref('int_shop__settings')
        rows: [{shop: de, admin_language_id: null}]
    expect:
      rows: [{product_id: 1, category: Pans}]
