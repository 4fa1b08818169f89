models:
  - name: int_shop__statuses
    description: >
      One row per order status above 0, with its name and class. The first of these that tells decides the class:
      `status_classes` in starloom.yml; the status's name; the shop's complete statuses and its void status; the stock
      id, where 7, 8, 10, 14 and 16 are cancelled, 11 to 13 refunded and the rest open; the shop's processing statuses
      and its status for a new order, which are open. A status with an open name is complete if the shop's settings say
      so. 9, Canceled Reversal, is revenue, but unclear where its translation reads as "cancelled".
    data_tests:
      - starloom.unique_combination:
          arguments: {columns: [shop, order_status_id]}
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: order_status_id
        description: "{{ doc('order_status_id') }}"
        data_tests: [not_null]
      - name: order_status
        description: "{{ doc('order_status') }}"
      - name: status_class
        description: "{{ doc('status_class') }}"
      - name: is_revenue
        description: Whether a confirmed order of this status is revenue, which it is if the class is open or complete.
      - name: is_status_settled
        description: "{{ doc('is_status_settled') }}"
      - name: is_partial_refund
        description: Whether its name says that a part was refunded. An order at it stays a sale.

unit_tests:
  - name: the_owner_then_the_name_then_the_settings_then_the_stock_id
    description: >
      8 was renamed, and 10 too, to a word that is not known. 12 is in the shop's list of live statuses by default.
      9 is a translation of Canceled Reversal. Nothing settles 20.
    model: int_shop__statuses
    given:
      - input: ref('int_shop__settings')
        rows: [{shop: de, complete_status_ids: ",3,10,17,", live_status_ids: ",12,19,"}]
      - input: ref('stock_order_statuses')
        format: csv
        rows: |
          order_status_id,status_class
          3,open
          8,cancelled
          9,open
          10,cancelled
          12,refunded
      - input: ref('stg_settings__status_classes')
        rows: [{shop: de, order_status_id: 17, status_class: cancelled}]
      - input: ref('int_shop__status_names')
        format: csv
        rows: |
          shop,order_status_id,class_by_name,language_code
          de,3,open,en
          de,8,complete,en
          de,9,cancelled,ru
          de,17,complete,en
          de,18,cancelled,en
          de,19,,
      - input: ref('stg_opencart__orders')
        rows: [{shop: de, order_status_id: 0}, {shop: de, order_status_id: 20}]
    expect:
      format: csv
      rows: |
        order_status_id,status_class,is_revenue,is_status_settled
        3,complete,true,true
        8,complete,true,true
        9,open,true,false
        10,complete,true,true
        12,refunded,false,true
        17,cancelled,false,true
        18,cancelled,false,true
        19,open,true,true
        20,open,true,false
