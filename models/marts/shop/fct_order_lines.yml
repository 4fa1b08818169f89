models:
  - name: fct_order_lines
    description: One row per line of an order in `fct_orders`, at the order's conversion.
    data_tests:
      - starloom.unique_integer:
          arguments: {columns: [shop, order_line_id]}
    columns:
      - name: order_line_id
        description: "{{ doc('order_line_id') }}"
        data_tests: [not_null]
      - name: order_id
        description: "{{ doc('order_id') }}"
        data_tests:
          - starloom.integer_relationships:
              arguments: {to: ref('fct_orders'), field: order_id, within: shop}
      - name: product_id
        description: "{{ doc('product_id') }}"
        data_tests:
          - starloom.integer_relationships:
              arguments: {to: ref('dim_products'), field: product_id, within: shop}
      - name: product_name
        description: "{{ doc('line_product_name') }}"
      - name: quantity
        description: "{{ doc('quantity') }}"
      - name: net_eur
        description: "`net` in EUR."
      - name: tax_eur
        description: "{{ doc('tax_eur') }}"
      - name: discount_eur
        description: "{{ doc('discount_eur') }}"
      - name: net
        description: Price times quantity, before discounts and tax, in the reporting currency.
      - name: tax
        description: The tax on the whole line, before discounts.
      - name: discount
        description: Its share of the order's `discount`, by net value. The shares add up exactly. NULL where that is.
      - name: cost
        description: >
          The quantity times the cost that was valid on the order's day, in the reporting currency. NULL where there
          is none, or it is 0.
      - name: margin
        description: "`net` plus `discount`, less `cost`. NULL where one of them is unknown."
      - name: model
        description: "{{ doc('line_model') }}"
      - name: store_id
        description: "{{ doc('store_id') }}"
      - name: order_date
        description: "{{ doc('order_date') }}"
      - name: order_month
        description: "{{ doc('order_month') }}"
      - name: status_class
        description: "{{ doc('status_class') }}"
      - name: quantity_returned
        description: "{{ doc('quantity_returned') }}"
      - name: is_revenue
        description: "{{ doc('is_revenue') }}"
      - name: product_key
        description: "{{ doc('product_key') }}"
      - name: shop
        description: "{{ doc('shop') }}"

unit_tests:
  - name: lines_of_product_0_are_told_apart_by_model_and_name
    model: fct_order_lines
    given:
      - {input: ref('int_shop__orders'), rows: [{shop: de, order_id: 1, is_confirmed: true}]}
      - input: ref('stg_opencart__order_lines')
        format: csv
        rows: |
          shop,order_line_id,order_id,product_id,model,product_name
          de,1,1,7,K1,Kettle
          de,2,1,0,P1,Pan
          de,3,1,0,,Pot
      - {input: ref('int_shop__order_details'), rows: []}
      - {input: ref('stg_opencart__returns'), rows: []}
      - {input: ref('int_shop__unit_costs'), rows: []}
    expect:
      rows: [{product_key: "7"}, {product_key: P1 / Pan}, {product_key: " / Pot"}]

  - name: discounts_are_shared_by_net_value_and_add_up
    description: >
      Order 2 has only free lines, so they share equally. Order 3 is unconfirmed. Order 4 has no totals, and 5 no discount.
    model: fct_order_lines
    given:
      - input: ref('int_shop__orders')
        rows:
          - {shop: de, order_id: 1, is_confirmed: true, eur_multiplier: 1, eur_divisor: 2, total_eur: 20}
          - {shop: de, order_id: 2, is_confirmed: true, eur_multiplier: 1, eur_divisor: 1, total_eur: 0}
          - {shop: de, order_id: 3, is_confirmed: false, eur_multiplier: 1, eur_divisor: 1, total_eur: 5}
          - {shop: de, order_id: 4, is_confirmed: true, eur_multiplier: 1, eur_divisor: 1, total_eur: 7}
          - {shop: de, order_id: 5, is_confirmed: true, eur_multiplier: 1, eur_divisor: 1, total_eur: 8}
      - input: ref('stg_opencart__order_lines')
        format: csv
        rows: |
          shop,order_line_id,order_id,net_stored
          de,1,1,10
          de,2,1,10
          de,3,1,40
          de,4,2,0
          de,5,2,0
          de,6,3,5
          de,7,4,7
          de,8,5,8
      - input: ref('int_shop__order_details')
        rows:
          - {shop: de, order_id: 1, discount_stored: -20}
          - {shop: de, order_id: 2, discount_stored: -5}
          - {shop: de, order_id: 4, has_totals: false}
          - {shop: de, order_id: 5, has_totals: true}
      - {input: ref('stg_opencart__returns'), rows: []}
      - {input: ref('int_shop__unit_costs'), rows: []}
    expect:
      format: csv
      rows: |
        order_line_id,net_eur,discount_eur
        1,5,-1.6667
        2,5,-1.6666
        3,20,-6.6667
        4,0,-2.5
        5,0,-2.5
        7,7,
        8,8,0

  - name: a_line_takes_the_cost_of_its_day_and_the_returns_of_its_product
    description: Order 1 is older than any cost. Order 3 has the product on two lines, and one unit of it came back.
    model: fct_order_lines
    given:
      - input: ref('int_shop__orders')
        format: csv
        rows: |
          shop,order_id,is_confirmed,order_date,multiplier,divisor,total
          de,1,true,2024-01-31,1,1,100
          de,2,true,2024-02-29,1,1,100
          de,3,true,2024-03-01,1,1,200
      - input: ref('stg_opencart__order_lines')
        format: csv
        rows: |
          shop,order_line_id,order_id,product_id,model,quantity,net_stored
          de,1,1,7,K1,1,100
          de,2,2,7,K1,2,100
          de,3,3,7,K1,1,100
          de,4,3,7,K1,1,100
      - input: ref('int_shop__unit_costs')
        rows:
          - {model_key: k1, valid_from: 2024-02-01, valid_to: 2024-03-01, unit_cost: 30}
          - {model_key: k1, valid_from: 2024-03-01, unit_cost: 70}
      - {input: ref('int_shop__order_details'), rows: [{shop: de, order_id: 2, discount_stored: -10}]}
      - input: ref('stg_opencart__returns')
        rows: [{shop: de, order_id: 3, product_id: 7, quantity: 1, has_impossible_quantity: false}]
    expect:
      format: csv
      rows: |
        order_line_id,cost,margin,quantity_returned
        1,,,0
        2,60,30,0
        3,70,30,1
        4,70,30,0
