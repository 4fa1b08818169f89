models:
  - name: int_shop__order_details
    description: One row per order or checkout, with what its lines, totals and history come to.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: order_id
        description: "{{ doc('order_id') }}"
      - name: sold_stored
        description: The sum of its lines and of the gift vouchers that it sells. NULL where it has neither.
      - name: vouchers_stored
        description: "{{ doc('vouchers_stored') }}"
      - name: goods_stored
        description: Its sub-total, in the catalogue's unit.
      - name: discount_stored
        description: Its coupons and reward points, in the catalogue's unit.
      - name: shipping_stored
        description: Its shipping, in the catalogue's unit.
      - name: tax_stored
        description: Its taxes, in the catalogue's unit.
      - name: prepaid_stored
        description: Its rows for gift vouchers and store credit, in the catalogue's unit. Negative.
      - name: all_parts_stored
        description: The sum of all its totals but the last.
      - name: magnitude_stored
        description: A bound for any amount or sum of amounts in the order. NULL where one of them is impossible.
      - name: lines_differ
        description: Whether `sold_stored` differs from the sub-total.
      - name: totals_differ
        description: Whether `all_parts_stored` differs from the order's total.
      - name: coupon_code
        description: "{{ doc('order_coupon') }}"
      - name: was_ever_confirmed
        description: Whether its history has a status other than 0 and the void status.
      - name: was_only_voided
        description: Whether its history has the void status, and no other.
      - name: has_totals
        description: Whether `order_total` has any row of it. If not, its parts are unknown.

unit_tests:
  - name: a_gift_voucher_is_in_the_sub_total_without_being_a_line
    description: Order 3 has an impossible line. Order 1 was confirmed before it was voided, and order 2 never was.
    model: int_shop__order_details
    given:
      - input: ref('stg_opencart__orders')
        rows:
          - {shop: de, order_id: 1, total_stored: 30, has_impossible_total: false}
          - {shop: de, order_id: 2, total_stored: 30, has_impossible_total: false}
          - {shop: de, order_id: 3, total_stored: 30, has_impossible_total: false}
      - input: ref('stg_opencart__order_lines')
        rows: [{shop: de, order_id: 1, net_stored: 20}, {shop: de, order_id: 2, net_stored: 20}, {shop: de, order_id: 3, is_impossible: true}]
      - input: ref('stg_opencart__vouchers_sold')
        rows: [{shop: de, order_id: 1, amount_stored: 10}]
      - input: ref('stg_opencart__order_totals')
        rows:
          - {shop: de, order_id: 1, part: goods, amount_stored: 30}
          - {shop: de, order_id: 1, part: total, amount_stored: 30}
          - {shop: de, order_id: 2, part: goods, amount_stored: 35}
      - input: ref('stg_opencart__order_history')
        rows: [{shop: de, order_id: 1, order_status_id: 1}, {shop: de, order_id: 1, order_status_id: 16}, {shop: de, order_id: 2, order_status_id: 16}]
      - {input: ref('int_shop__settings'), rows: [{shop: de, void_status_id: "16"}]}
    expect:
      format: csv
      rows: |
        order_id,sold_stored,magnitude_stored,lines_differ,totals_differ,was_ever_confirmed,was_only_voided,has_totals
        1,30,30,false,false,true,false,true
        2,20,35,true,true,false,true,true
        3,0,,false,false,false,false,false
