models:
  - name: int_shop__status_events
    description: >
      One row for each time that an order's status made it a sale, or took that back. Orders that were only ever a sale,
      and have no refund, are left out.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: order_id
        description: "{{ doc('order_id') }}"
      - name: event_number
        description: The event's place. Odd ones are sales, and even ones take them back.
      - name: event_date
        description: The day of the change. The present status with no row in the history has the day of the last row.
      - name: entry_type
        description: "{{ doc('entry_type') }}"
      - name: is_refund_status_partial
        description: >
          Whether a refunded status takes nothing from this order, since it has stated amounts or PayPal's table says
          that the refund was partial.
      - name: is_refund_unknown
        description: Whether a status or PayPal's table tells of a partial refund, and nothing gives its amount.

unit_tests:
  - name: a_status_takes_a_sale_back_and_can_bring_it_again
    description: >
      Order 1 is cancelled, refunded, and comes back. Order 2 is edited. Order 3 was never a sale. Order 4 is at
      Refunded with no row for it.
    model: int_shop__status_events
    given:
      - input: ref('stg_opencart__order_history')
        format: csv
        rows: |
          shop,order_history_id,order_id,order_status_id,changed_at
          de,1,1,1,2024-03-01 10:00:00
          de,2,1,7,2024-03-05 10:00:00
          de,3,1,11,2024-03-06 10:00:00
          de,4,1,1,2024-04-01 10:00:00
          de,5,2,1,2024-03-01 10:00:00
          de,6,2,16,2024-03-02 10:00:00
          de,7,2,1,2024-03-02 10:00:01
          de,8,3,7,2024-03-01 10:00:00
          de,9,4,1,2024-03-01 10:00:00
          de,10,4,1,2024-03-09 10:00:00
      - input: ref('int_shop__invoices')
        format: csv
        rows: |
          shop,order_id,order_status_id
          de,1,1
          de,2,1
          de,3,7
          de,4,11
      - {input: ref('int_shop__partial_refunds'), rows: []}
      - {input: ref('int_shop__partial_at_paypal'), rows: []}
      - input: ref('int_shop__statuses')
        format: csv
        rows: |
          shop,order_status_id,status_class,is_revenue,is_partial_refund
          de,1,open,true,false
          de,7,cancelled,false,false
          de,11,refunded,false,false
          de,16,cancelled,false,false
          de,20,open,true,true
      - {input: ref('int_shop__settings'), rows: [{shop: de, void_status_id: "16"}]}
      - {input: ref('stg_settings__general'), rows: [{first_impossible_day: 2024-09-01}]}
    expect:
      format: csv
      rows: |
        order_id,entry_type,event_date
        1,sale,2024-03-01
        1,cancellation,2024-03-05
        1,sale,2024-04-01
        2,sale,2024-03-01
        4,sale,2024-03-01
        4,refund,2024-03-09

  - name: a_partial_refund_leaves_the_order_a_sale
    description: >
      Order 1 has a stated amount. PayPal's table says that the refund of order 2 was partial, and the status's name
      says so of order 3.
    model: int_shop__status_events
    given:
      - {input: ref('stg_opencart__order_history'), rows: []}
      - input: ref('int_shop__invoices')
        format: csv
        rows: |
          shop,order_id,order_status_id
          de,1,11
          de,2,11
          de,3,20
      - {input: ref('int_shop__partial_refunds'), rows: [{shop: de, order_id: 1}]}
      - {input: ref('int_shop__partial_at_paypal'), rows: [{shop: de, order_id: 2}]}
      - input: ref('int_shop__statuses')
        format: csv
        rows: |
          shop,order_status_id,status_class,is_revenue,is_partial_refund
          de,1,open,true,false
          de,7,cancelled,false,false
          de,11,refunded,false,false
          de,16,cancelled,false,false
          de,20,open,true,true
      - {input: ref('int_shop__settings'), rows: [{shop: de, void_status_id: "16"}]}
      - {input: ref('stg_settings__general'), rows: [{first_impossible_day: 2024-09-01}]}
    expect:
      format: csv
      rows: |
        order_id,entry_type,is_refund_unknown
        1,sale,false
        2,sale,true
        3,sale,true
