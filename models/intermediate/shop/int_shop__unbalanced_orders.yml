models:
  - name: int_shop__unbalanced_orders
    description: One row per confirmed order that sells nothing, or whose lines or totals do not add up.
    columns:
      - name: order_id
        description: "{{ doc('order_id') }}"
        data_tests: [unique]

unit_tests:
  - name: a_gift_voucher_is_in_the_sub_total_without_being_a_line
    model: int_shop__unbalanced_orders
    given:
      - input: ref('stg_opencart__orders')
        rows:
          - {order_id: 1, order_status_id: 1, total_stored: 30}
          - {order_id: 2, order_status_id: 1, total_stored: 30}
          - {order_id: 3, order_status_id: 1, total_stored: 30}
          - {order_id: 4, order_status_id: 0, total_stored: 30}
      - input: ref('stg_opencart__order_lines')
        rows: [{order_id: 1, net_stored: 20}, {order_id: 2, net_stored: 20}]
      - input: ref('stg_opencart__vouchers_sold')
        rows: [{order_id: 1, amount_stored: 10}]
      - input: ref('stg_opencart__order_totals')
        rows:
          - {order_id: 1, part: goods, amount_stored: 30}
          - {order_id: 1, part: total, amount_stored: 30}
          - {order_id: 2, part: goods, amount_stored: 25}
    expect:
      rows:
        - {order_id: 2, sold: 20, lines_differ: true, totals_differ: true}
        - {order_id: 3, sold: null, lines_differ: false, totals_differ: false}
