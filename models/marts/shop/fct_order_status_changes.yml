models:
  - name: fct_order_status_changes
    description: >
      One row per real change of a confirmed order's status, its first status included. Comments and edits, which also
      write history, are left out, and so is a void before its first real status.
    config:
      group: shop
      contract: {enforced: "{{ (target.type == 'duckdb') | as_bool }}"}
    data_tests:
      - starloom.unique_integer:
          arguments: {columns: [shop, status_change_id]}
    columns:
      - name: status_change_id
        data_type: bigint
        description: "{{ doc('history_id') }}"
        data_tests: [not_null]
      - name: order_id
        data_type: bigint
        description: "{{ doc('order_id') }}"
        data_tests:
          - starloom.integer_relationships:
              arguments: {to: ref('fct_orders'), field: order_id, within: shop}
      - name: order_status_id
        data_type: bigint
        description: "{{ doc('order_status_id') }}"
      - name: order_status
        data_type: varchar
        description: "{{ doc('order_status') }}"
      - name: changed_at
        data_type: timestamp
        description: "{{ doc('changed_at') }}"
      - name: shop
        data_type: varchar
        description: "{{ doc('shop') }}"

unit_tests:
  - name: comments_and_edits_change_no_status
    description: >
      Entry 0 is a checkout that was started again, 2 a comment, 3 and 4 an edit up to 4.0, and 5 and 6 an edit in 4.1.
      Entry 7 is a real void.
    model: fct_order_status_changes
    given:
      - input: ref('stg_opencart__order_history')
        format: csv
        rows: |
          shop,order_history_id,order_id,order_status_id,changed_at
          de,0,1,16,2023-12-01 10:00:00
          de,1,1,1,2024-01-01 10:00:00
          de,2,1,1,2024-01-02 10:00:00
          de,3,1,0,2024-01-03 10:00:00
          de,4,1,1,2024-01-03 10:00:00
          de,5,1,16,2024-01-04 10:00:00
          de,6,1,1,2024-01-04 10:00:01
          de,7,1,16,2024-01-05 10:00:00
          de,8,1,5,2024-01-06 10:00:00
          de,9,404,5,2024-01-06 10:00:00
      - {input: ref('int_shop__orders'), rows: [{shop: de, order_id: 1, is_confirmed: true}]}
      - {input: ref('int_shop__settings'), rows: [{shop: de, void_status_id: "16"}]}
      - {input: ref('int_shop__statuses'), rows: []}
    expect:
      rows: [{status_change_id: 1}, {status_change_id: 7}, {status_change_id: 8}]
