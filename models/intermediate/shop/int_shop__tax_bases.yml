models:
  - name: int_shop__tax_bases
    description: >
      One row per order with tax and set of its lines on which one percentage can have been charged: those whose tax is
      from `lowest` to `highest` percent of their price, or none. Amounts are after discounts, in the catalogue's unit.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: order_id
        description: "{{ doc('order_id') }}"
      - name: lowest
        description: "{{ doc('lowest') }}"
      - name: highest
        description: "{{ doc('highest') }}"
      - name: lines_stored
        description: The value of those lines.
      - name: extensions_stored
        description: What extensions took off those lines, which need not have lowered their tax. Negative.
      - name: shipping_stored
        description: The order's shipping, which the tax can also be on.
      - name: fees_stored
        description: The order's fees, which it can also be on.
      - name: leeway_stored
        description: How far the true base can be off, by estimated discounts and by fees of which only some are taxed.
      - name: own_rate
        description: >
          The rate that the order itself shows. It is that of the lines if they have one, and with no lines that of the
          shipping, if any line has tax.

unit_tests:
  - name: lines_are_grouped_by_their_tax
    description: A book at 5% with 10 off, a pen whose tax is rounded, bread with no tax, and shipping at 20%.
    model: int_shop__tax_bases
    given:
      - input: ref('stg_opencart__order_lines')
        format: csv
        rows: |
          shop,order_line_id,order_id,quantity,net_stored,tax_stored
          a,1,1,1,20,1
          a,2,1,1,0.8333,0.1667
          a,3,1,2,8,0
      - input: ref('stg_opencart__order_totals')
        format: csv
        rows: |
          shop,order_id,part,amount_stored
          a,1,shipping,5
          a,1,tax,0.5
          a,1,tax,1.1667
      - input: ref('int_shop__line_discounts')
        format: csv
        rows: |
          shop,order_id,order_line_id,discount_stored,is_estimated
          a,1,1,-10,false
    expect:
      format: csv
      rows: |
        lowest,highest,lines_stored,own_rate
        ,,0,20
        5,5,10,5
        5,20,10.8333,
        20,20,0.8333,20

  - name: lines_that_show_no_tax_give_the_shipping_no_rate
    description: The tax of 7 is 20% of goods of 25 and shipping of 10, and not 70% of the shipping.
    model: int_shop__tax_bases
    given:
      - input: ref('stg_opencart__order_lines')
        rows: [{shop: a, order_line_id: 1, order_id: 1, quantity: 1, net_stored: 25, tax_stored: 0}]
      - input: ref('stg_opencart__order_totals')
        format: csv
        rows: |
          shop,order_id,part,amount_stored
          a,1,shipping,10
          a,1,tax,7
      - {input: ref('int_shop__line_discounts'), rows: []}
    expect:
      rows: [{order_id: 1, own_rate: null}]
