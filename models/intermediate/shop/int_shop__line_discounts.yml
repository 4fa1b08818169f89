models:
  - name: int_shop__line_discounts
    description: >
      One row per discount of an order and line that it reduced, and one for the shipping where it reduced that. A
      discount's rows add up to it exactly. A coupon is shared by value among its products and those of its categories,
      or among all lines if it lists none. Reward points are shared among the products that have a price in points. Each
      version of a coupon is kept from the first load on, so editing or deleting it leaves its orders as they were.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: order_id
        description: "{{ doc('order_id') }}"
      - name: order_total_id
        description: "{{ doc('order_total_id') }}"
      - name: rule_key
        description: "{{ doc('rule_key') }}"
      - name: order_line_id
        description: The line. NULL in the row of the shipping.
      - name: is_estimated
        description: Whether no known definition gives the discount, so that all lines share it by value.
      - name: discount_stored
        description: The share, in the catalogue's unit. Negative.

unit_tests:
  - name: a_discount_goes_to_the_lines_that_it_reduced
    description: >
      Order 1 has half off the book, product 1, and points that only the lamp takes. Order 2 has 10 off and free
      shipping.
    model: int_shop__line_discounts
    given:
      - input: ref('stg_opencart__order_totals')
        format: csv
        rows: |
          shop,order_total_id,order_id,part,rule_key,amount_stored
          a,1,1,discount,book,-10
          a,2,1,discount,points,-4
          a,3,2,discount,ship,-15
      - input: ref('stg_opencart__order_lines')
        format: csv
        rows: |
          shop,order_line_id,order_id,product_id,net_stored
          a,1,1,1,20
          a,2,1,2,40
          a,3,2,1,20
          a,4,2,2,40
      - input: ref('int_shop__discount_rules')
        format: csv
        rows: |
          shop,rule_key,coupon_id,kind,discount,has_free_shipping,product_id
          a,book,1,percentage,50,false,1
          a,ship,2,fixed,10,true,
          a,points,0,points,,false,2
      - input: ref('stg_opencart__orders')
        format: csv
        rows: |
          shop,order_id,ordered_at
          a,1,2024-02-10 10:00:00
          a,2,2024-02-10 10:00:00
      - input: ref('int_shop__order_details')
        format: csv
        rows: |
          shop,order_id,shipping_stored,magnitude_stored
          a,1,5,100
          a,2,5,100
    expect:
      format: csv
      rows: |
        order_id,order_line_id,discount_stored,is_estimated
        1,1,-10,false
        1,2,-4,false
        2,3,-3.3333,false
        2,4,-6.6667,false
        2,,-5,false

  - name: the_definition_of_the_orders_time_wins_if_it_fits
    description: The orders are of 10 February. Order 2 has the amount of the definition that a load first saw in March.
    model: int_shop__line_discounts
    given:
      - input: ref('stg_opencart__order_totals')
        format: csv
        rows: |
          shop,order_total_id,order_id,part,rule_key,amount_stored
          a,1,1,discount,c,-5
          a,2,2,discount,c,-8
      - input: ref('stg_opencart__order_lines')
        format: csv
        rows: |
          shop,order_line_id,order_id,product_id,net_stored
          a,1,1,1,20
          a,2,1,2,40
          a,3,2,1,20
          a,4,2,2,40
      - input: ref('int_shop__discount_rules')
        format: csv
        rows: |
          shop,rule_key,coupon_id,valid_from,valid_to,kind,discount,product_id
          a,c,1,2024-01-01 00:00:00,2024-02-01 00:00:00,fixed,5,1
          a,c,1,2024-02-01 00:00:00,2024-03-01 00:00:00,fixed,5,2
          a,c,1,2024-03-01 00:00:00,2024-04-01 00:00:00,fixed,8,1
          a,c,1,2024-04-01 00:00:00,,fixed,5,1
      - input: ref('stg_opencart__orders')
        format: csv
        rows: |
          shop,order_id,ordered_at
          a,1,2024-02-10 10:00:00
          a,2,2024-02-10 10:00:00
      - input: ref('int_shop__order_details')
        format: csv
        rows: |
          shop,order_id,shipping_stored,magnitude_stored
          a,1,5,100
          a,2,5,100
    expect:
      format: csv
      rows: |
        order_id,order_line_id,discount_stored,is_estimated
        1,2,-5,false
        2,3,-8,false

  - name: with_no_definition_that_fits_lines_share_by_value
    description: >
      The coupon of order 1 gives another amount today. Those of 2 and 3 are gone, and are worth more than the lines,
      which in order 3 are free.
    model: int_shop__line_discounts
    given:
      - input: ref('stg_opencart__order_totals')
        format: csv
        rows: |
          shop,order_total_id,order_id,part,rule_key,amount_stored
          a,1,1,discount,book,-6
          a,2,2,discount,gone,-23
          a,3,3,discount,gone,-7
      - input: ref('stg_opencart__order_lines')
        format: csv
        rows: |
          shop,order_line_id,order_id,product_id,net_stored
          a,1,1,1,20
          a,2,1,2,40
          a,3,2,1,20
          a,4,3,1,0
          a,5,3,2,0
      - input: ref('int_shop__discount_rules')
        format: csv
        rows: |
          shop,rule_key,coupon_id,kind,discount,product_id
          a,book,1,percentage,50,1
      - input: ref('stg_opencart__orders')
        format: csv
        rows: |
          shop,order_id,ordered_at
          a,1,2024-02-10 10:00:00
          a,2,2024-02-10 10:00:00
          a,3,2024-02-10 10:00:00
      - input: ref('int_shop__order_details')
        format: csv
        rows: |
          shop,order_id,shipping_stored,magnitude_stored
          a,1,5,100
          a,2,5,100
          a,3,5,100
    expect:
      format: csv
      rows: |
        order_id,order_line_id,discount_stored,is_estimated
        1,1,-2,true
        1,2,-4,true
        2,3,-20,true
        2,,-3,true
        3,4,-1,true
        3,5,-1,true
        3,,-5,true
