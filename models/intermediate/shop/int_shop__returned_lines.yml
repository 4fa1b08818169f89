models:
  - name: int_shop__returned_lines
    description: >
      One row per complete return and order line that it covers. A return takes the lines of its product in turn, or
      those of its model if it names no product.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: order_id
        description: "{{ doc('order_id') }}"
      - name: return_id
        description: "{{ doc('return_id') }}"
      - name: order_line_id
        description: "{{ doc('order_line_id') }}"
      - name: quantity
        description: The units of the line that it brought back. A line's returns never exceed what it sold.
      - name: is_refunded
        description: "{{ doc('return_is_refunded') }}"
      - name: refund_date
        description: The day of the refund. NULL where there was none.
      - name: net_stored
        description: The value of those units after discounts, in the catalogue's unit. Positive.
      - name: base_stored
        description: The same without an extension's discount that lowered no tax.
      - name: tax_stored
        description: The tax that they were charged, after discounts, in the same way.
      - name: tax_percent
        description: The line's tax as a percentage of its price, with any fixed tax.
      - name: rate
        description: The sum of the percentage taxes that the line is known to bear.

unit_tests:
  - name: returns_take_the_lines_of_their_product_in_turn
    description: >
      Return 1 spans two lines. Return 2 names only the model, and asks for more than is left. Return 3 is pending.
    model: int_shop__returned_lines
    given:
      - input: ref('int_shop__returns')
        format: csv
        rows: |
          shop,return_id,order_id,product_id,model,quantity,has_impossible_quantity,is_complete,is_refunded,completed_on
          a,1,1,7,,2,false,true,true,2024-03-01
          a,2,1,,mug,5,false,true,false,2024-03-02
          a,3,1,8,,1,false,false,false,
      - input: ref('stg_opencart__order_lines')
        format: csv
        rows: |
          shop,order_line_id,order_id,product_id,model,quantity,net_stored,tax_stored,is_impossible
          a,1,1,7,MUG,1,9,0,false
          a,2,1,7,MUG,3,10,0,false
          a,3,1,8,PEN,1,1,0,false
      - {input: ref('int_shop__line_discounts'), rows: []}
      - {input: ref('int_shop__order_tax_rates'), rows: []}
    expect:
      format: csv
      rows: |
        return_id,order_line_id,quantity,refund_date,net_stored
        1,1,1,2024-03-01,9
        1,2,1,2024-03-01,3.3333
        2,2,2,,6.6667

  - name: a_return_is_worth_what_its_units_were_charged
    description: >
      One of two lamps of 40 comes back. They had 20 off, 20% VAT, and an eco tax of 2 each. Order 2 was exempt, so the
      tax that its line shows was never charged. Orders 3 and 4 had a gift card of 20, after tax, and the rate of a
      second tax in order 4 is unknown.
    model: int_shop__returned_lines
    given:
      - input: ref('int_shop__returns')
        format: csv
        rows: |
          shop,return_id,order_id,product_id,model,quantity,has_impossible_quantity,is_complete,is_refunded,completed_on
          a,1,1,7,,1,false,true,true,2024-03-01
          a,2,2,7,,1,false,true,true,2024-03-01
          a,3,3,7,,1,false,true,true,2024-03-01
          a,4,4,7,,1,false,true,true,2024-03-01
      - input: ref('stg_opencart__order_lines')
        format: csv
        rows: |
          shop,order_line_id,order_id,product_id,model,quantity,net_stored,tax_stored,is_impossible
          a,1,1,7,LAMP,2,80,20,false
          a,2,2,7,LAMP,2,80,20,false
          a,3,3,7,LAMP,2,80,16,false
          a,4,4,7,LAMP,2,80,24,false
      - input: ref('int_shop__line_discounts')
        format: csv
        rows: |
          shop,order_id,order_line_id,discount_stored
          a,1,1,-20
          a,3,3,-20
          a,4,4,-20
      - input: ref('int_shop__order_tax_rates')
        format: csv
        rows: |
          shop,order_id,amount_stored,rate,is_fixed,lowest,highest,is_before_extensions
          a,1,12,20,false,25,25,false
          a,1,4,,true,,,false
          a,3,16,20,false,20,20,true
          a,4,16,20,false,30,30,true
          a,4,8,,false,,,false
    expect:
      format: csv
      rows: |
        net_stored,base_stored,tax_stored
        30,30,8
        40,40,0
        30,40,8
        30,40,12
