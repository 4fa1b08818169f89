models:
  - name: shop_problems
    description: One row per problem that the shop's rules find.

unit_tests:
  - name: dirt_in_the_shop_is_named
    description: Order 1 is sound, since its gift voucher is in the sub-total without being a line.
    model: shop_problems
    given:
      - input: ref('int_shop__orders')
        format: csv
        rows: |
          order_id,is_confirmed,ordered_at,order_status,eur_divisor,total_charged,total_stored
          1,true,2024-01-01,Pending,1,30,30
          2,true,2024-01-01,Pending,,30,30
          3,true,2024-01-01,,1,30,30
          4,true,2024-01-01,Pending,1,30,30
      - input: ref('stg_opencart__order_lines')
        rows:
          - {order_line_id: 1, order_id: 1, net_stored: 20}
          - {order_line_id: 2, order_id: 2, net_stored: 20}
          - {order_line_id: 4, order_id: 4, net_stored: 20}
          - {order_line_id: 9, order_id: 404, net_stored: 1}
      - input: ref('stg_opencart__vouchers_sold')
        rows: [{order_id: 1, amount_stored: 10}]
      - input: ref('stg_opencart__order_totals')
        rows:
          - {order_id: 1, part: goods, amount_stored: 30}
          - {order_id: 1, part: total, amount_stored: 30}
          - {order_id: 2, part: goods, amount_stored: 25}
          - {order_id: 4, part: goods, amount_stored: 20}
      - {input: ref('stg_rates__file'), rows: []}
    expect:
      rows:
        - {record: "2", reason: no exchange rate}
        - {record: "2", reason: lines do not add up}
        - {record: "3", reason: no lines}
        - {record: "3", reason: unknown status}
        - {record: "4", reason: totals do not add up}
        - {record: "9", reason: unknown order}
