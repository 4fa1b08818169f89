unit_tests:
  - name: dirt_in_the_shop_is_named
    model: shop_problems
    given:
      - input: ref('int_shop__orders')
        format: csv
        rows: |
          order_id,order_status_id,is_confirmed,is_status_settled,ordered_at,divisor,total_charged,invalid_reason
          1,1,true,true,2024-01-01,1,30,
          2,1,true,true,2024-01-01,,30,
          3,18,true,false,2024-01-01,1,30,
          4,18,true,false,2024-01-01,1,30,
          5,0,false,,2024-01-01,1,30,
          6,1,false,true,2099-01-01,,,date
      - input: ref('stg_opencart__order_lines')
        rows: [{order_line_id: 1, order_id: 1}, {order_line_id: 9, order_id: 404}]
      - input: ref('int_shop__order_details')
        rows:
          - {order_id: 2, sold_stored: 20, lines_differ: true, totals_differ: true}
          - {order_id: 3, sold_stored: null}
          - {order_id: 5, was_ever_confirmed: true}
      - input: ref('product_sales')
        rows:
          - {product_key: "7", model: K7, lines_without_cost: 2}
          - {product_key: "7", model: K7, lines_without_cost: 1}
          - {product_key: "8", model: K8, lines_without_cost: 0}
      - {input: ref('stg_product_costs__costs'), rows: [{model: K8}]}
      - {input: ref('stg_opencart__order_totals'), rows: []}
      - {input: ref('stg_opencart__returns'), rows: []}
      - {input: ref('stg_rates__file'), rows: []}
    expect:
      rows:
        - {record: "2", code: no_exchange_rate}
        - {record: "2", code: order_lines_do_not_add_up}
        - {record: "2", code: order_totals_do_not_add_up}
        - {record: "3", code: order_has_no_lines}
        - {record: "18", code: unclear_status}
        - {record: "5", code: confirmed_order_at_status_0}
        - {record: "6", code: impossible_order_date}
        - {record: order_total, code: order_totals_missing}
        - {record: "9", code: unknown_order}
        - {record: K7, code: product_has_no_cost}
