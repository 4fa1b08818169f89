models:
  - name: int_shop__order_changes
    description: One row per change to an order after its month closed, at today's rates and status classes.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: order_id
        description: "{{ doc('order_id') }}"
      - name: seen_at
        description: "{{ doc('change_seen_at') }}"
      - name: month_start
        description: "{{ doc('changed_month') }}"
      - name: revenue_before
        description: "{{ doc('revenue_before') }}"
      - name: revenue_after
        description: "{{ doc('revenue_after') }}"
      - name: difference
        description: "{{ doc('change_difference') }}"
      - name: unadjusted_difference
        description: The change in `unadjusted_revenue`. A row can have this and no other.
      - name: what_happened
        description: "{{ doc('what_happened') }}"

unit_tests:
  - name: a_refund_a_deleted_order_a_late_one_and_one_that_moved
    description: Order 5 only went from Shipped to Complete.
    model: int_shop__order_changes
    given:
      - input: ref('int_shop__closed_revenue')
        format: csv
        rows: |
          shop,order_id,valid_from,valid_to,order_date,closed_at,revenue
          de,1,2024-03-01 00:00:00,2024-05-01 00:00:00,2024-03-01,2024-04-06 00:00:00,10
          de,1,2024-05-01 00:00:00,,2024-03-01,2024-04-06 00:00:00,0
          de,2,2024-03-01 00:00:00,2024-05-01 00:00:00,2024-03-01,2024-04-06 00:00:00,20
          de,3,2024-05-01 00:00:00,,2024-03-01,2024-04-06 00:00:00,30
          de,4,2024-03-01 00:00:00,2024-05-01 00:00:00,2024-03-01,2024-04-06 00:00:00,40
          de,5,2024-03-01 00:00:00,2024-05-01 00:00:00,2024-03-01,2024-04-06 00:00:00,50
          de,5,2024-05-01 00:00:00,,2024-03-01,2024-04-06 00:00:00,50
          de,6,2024-03-01 00:00:00,2024-05-01 00:00:00,2024-03-01,2024-04-06 00:00:00,60
          de,6,2024-05-01 00:00:00,,2024-03-01,2024-04-06 00:00:00,55
      - input: ref('stg_opencart__order_versions')
        format: csv
        rows: |
          shop,order_id,valid_from,valid_to,order_status_id
          de,1,2024-03-01 00:00:00,2024-05-01 00:00:00,5
          de,1,2024-05-01 00:00:00,,11
          de,2,2024-03-01 00:00:00,2024-05-01 00:00:00,5
          de,3,2024-05-01 00:00:00,,5
          de,4,2024-03-01 00:00:00,2024-05-01 00:00:00,5
          de,4,2024-05-01 00:00:00,,5
      - {input: ref('int_shop__statuses'), rows: [{shop: de, order_status_id: 11, status_class: refunded, is_revenue: false}]}
      - {input: ref('int_shop__refund_periods'), rows: [{shop: de, order_id: 6, from_time: "2024-05-01 00:00:00"}]}
    expect:
      format: csv
      rows: |
        order_id,revenue_before,revenue_after,what_happened
        1,10,0,refunded
        2,20,0,deleted
        3,0,30,late order
        4,40,0,moved to another month
        6,60,55,partly refunded
