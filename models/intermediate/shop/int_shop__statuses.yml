models:
  - name: int_shop__statuses
    description: One row per order status above 0, with its name and class.
    columns:
      - name: order_status_id
        description: The status.
        data_tests: [unique, not_null]

unit_tests:
  - name: status_class_precedence
    description: starloom.yml wins, then the stock lost statuses, then the shop's list of complete ones.
    model: int_shop__statuses
    given:
      - input: ref('int_shop__settings')
        rows: [{complete_status_ids: ",3,12,17,", admin_language_id: 2}]
      - input: ref('stock_order_statuses')
        rows:
          - {order_status_id: 5, order_status: Complete, status_class: complete}
          - {order_status_id: 12, order_status: Reversed, status_class: refunded}
      - input: ref('stg_settings__status_classes')
        rows: [{order_status_id: 17, status_class: cancelled}]
      - input: ref('stg_opencart__status_names')
        rows:
          - {order_status_id: 3, language_id: 1, order_status: Shipped}
          - {order_status_id: 3, language_id: 2, order_status: Versandt}
          - {order_status_id: 17, language_id: 1, order_status: Lost in post}
      - input: ref('stg_opencart__orders')
        rows: [{order_status_id: 0}, {order_status_id: 1}]
    expect:
      rows:
        - {order_status_id: 1, order_status: null, status_class: open}
        - {order_status_id: 3, order_status: Versandt, status_class: complete}
        - {order_status_id: 5, order_status: Complete, status_class: open}
        - {order_status_id: 12, order_status: Reversed, status_class: refunded}
        - {order_status_id: 17, order_status: Lost in post, status_class: cancelled}
