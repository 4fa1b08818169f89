models:
  - name: shop_problems
    description: One row per problem that the shop's rules find.

unit_tests:
  - name: dirt_in_the_shop_is_named
    model: shop_problems
    given:
      - input: ref('int_shop__orders')
        format: csv
        rows: |
          order_id,is_confirmed,ordered_at,order_status,eur_divisor,total_charged,total_stored
          1,true,2024-01-01,Pending,1,30,30
          2,true,2024-01-01,Pending,,30,30
          3,true,2024-01-01,,1,30,30
      - input: ref('stg_opencart__order_lines')
        rows:
          - {order_line_id: 1, order_id: 1, net_stored: 20}
          - {order_line_id: 2, order_id: 2, net_stored: 20}
          - {order_line_id: 9, order_id: 404, net_stored: 1}
      - input: ref('int_shop__unbalanced_orders')
        rows:
          - {order_id: 2, sold: 20, lines_differ: true, totals_differ: true}
          - {order_id: 3, sold: null, lines_differ: false, totals_differ: false}
      - {input: ref('stg_rates__file'), rows: []}
    expect:
      rows:
        - {record: "2", reason: no exchange rate}
        - {record: "2", reason: lines do not add up}
        - {record: "2", reason: totals do not add up}
        - {record: "3", reason: no lines}
        - {record: "3", reason: unknown status}
        - {record: "9", reason: unknown order}
