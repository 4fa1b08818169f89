models:
  - name: int_shop__last_lines
    description: One row per product on any order, with its name and model on the newest line.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: product_id
        description: "{{ doc('product_id') }}"
      - name: product_name
        description: "{{ doc('line_product_name') }}"
      - name: model
        description: "{{ doc('line_model') }}"

unit_tests:
  - name: the_newest_line_names_a_product
    model: int_shop__last_lines
    given:
      - input: ref('stg_opencart__order_lines')
        format: csv
        rows: |
          shop,order_line_id,product_id,product_name
          de,1,2,Pan
          de,2,2,Frying pan
          de,3,0,Gift wrap
    expect:
      format: csv
      rows: |
        product_id,product_name
        2,Frying pan
        0,
