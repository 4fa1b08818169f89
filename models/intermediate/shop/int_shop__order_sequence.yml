models:
  - name: int_shop__order_sequence
    description: >
      One row per confirmed order, with its place among its customer's orders. A customer's next order leaves these
      rows as they are, so the models that follow this one see only the new order.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: order_id
        description: "{{ doc('order_id') }}"
      - name: customer_key
        description: "{{ doc('customer_key') }}"
      - name: order_date
        description: "{{ doc('order_date') }}"
      - name: first_month
        description: "{{ doc('first_month') }}"
      - name: is_first_order
        description: "{{ doc('is_first_order') }}"
      - name: is_first_revenue
        description: "{{ doc('is_first_revenue') }}"
      - name: is_first_in_month
        description: >
          Whether it is the customer's earliest order that is revenue in its month, or among those with no date.

unit_tests:
  - name: the_first_order_can_be_cancelled_but_a_cohort_starts_with_revenue
    description: Order 1 was never confirmed, and order 2 was cancelled. Orders with no date come last.
    model: int_shop__order_sequence
    given:
      - input: ref('int_shop__orders')
        format: csv
        rows: |
          shop,order_id,customer_key,is_confirmed,is_revenue,ordered_at,order_date
          de,1,a,false,false,2023-10-01 12:00:00,2023-10-01
          de,2,a,true,false,2023-11-01 12:00:00,2023-11-01
          de,3,a,true,true,2024-01-31 12:00:00,2024-01-31
          de,4,a,true,true,2023-12-31 12:00:00,2023-12-31
          de,5,a,true,true,2024-01-01 12:00:00,2024-01-01
          de,6,a,true,true,,
    expect:
      format: csv
      rows: |
        order_id,first_month,is_first_order,is_first_revenue,is_first_in_month
        2,,true,false,false
        3,2023-12-01,false,false,false
        4,2023-12-01,false,true,true
        5,2023-12-01,false,false,true
        6,2023-12-01,false,false,true
