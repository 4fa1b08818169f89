models:
  - name: fct_order_lines
    description: One row per line of an order in `fct_orders`, at the order's conversion.
    columns:
      - name: order_line_id
        description: OpenCart's id for the line. An edit of the order gives its lines new ones.
        data_tests: [starloom.unique_integer, not_null]
      - name: order_id
        description: "{{ doc('order_id') }}"
        data_tests:
          - starloom.integer_relationships:
              arguments: {to: ref('fct_orders'), field: order_id}
      - name: product_id
        description: "{{ doc('product_id') }}"
        data_tests:
          - relationships:
              arguments: {to: ref('dim_products'), field: product_id}
      - name: product_name
        description: The name at the time of the order, in the shopper's language.
      - name: quantity
        description: Units sold.
      - name: net_eur
        description: Price times quantity, before discounts and tax.
      - name: tax_eur
        description: The tax on the whole line, before discounts.
      - name: discount_eur
        description: Its share of the order's `discount_eur`, by net value. The shares add up exactly.

unit_tests:
  - name: discounts_are_shared_by_net_value_and_add_up
    description: Order 2 has only free lines, so they share equally. Order 3 is unconfirmed.
    model: fct_order_lines
    given:
      - input: ref('int_shop__orders')
        rows:
          - {order_id: 1, is_confirmed: true, eur_multiplier: 1, eur_divisor: 2, total_eur: 20}
          - {order_id: 2, is_confirmed: true, eur_multiplier: 1, eur_divisor: 1, total_eur: 0}
          - {order_id: 3, is_confirmed: false, eur_multiplier: 1, eur_divisor: 1, total_eur: 5}
      - input: ref('stg_opencart__order_lines')
        format: csv
        rows: |
          order_line_id,order_id,net_stored
          1,1,10
          2,1,10
          3,1,40
          4,2,0
          5,2,0
          6,3,5
      - input: ref('stg_opencart__order_totals')
        rows:
          - {order_id: 1, part: discount, amount_stored: -20}
          - {order_id: 1, part: other, amount_stored: -7}
          - {order_id: 2, part: discount, amount_stored: -5}
    expect:
      format: csv
      rows: |
        order_line_id,net_eur,discount_eur
        1,5,-1.6667
        2,5,-1.6666
        3,20,-6.6667
        4,0,-2.5
        5,0,-2.5
