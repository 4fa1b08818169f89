models:
  - name: int_shop__tax_entries
    description: >
      One row per entry of `fct_sales_ledger` and tax that it moves, with one for sales under no percentage tax. An
      entry's rows add up exactly to its tax.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: order_id
        description: "{{ doc('order_id') }}"
      - name: entry_number
        description: The entry's number within its order.
      - name: order_total_id
        description: "{{ doc('tax_row_id') }}"
      - name: month_start
        description: "{{ doc('tax_month') }}"
      - name: quarter_start
        description: "{{ doc('tax_quarter') }}"
      - name: country
        description: "{{ doc('tax_country') }}"
      - name: currency_code
        description: "{{ doc('currency_code') }}"
      - name: tax_name
        description: "{{ doc('tax_name') }}"
      - name: rate
        description: "{{ doc('return_rate') }}"
      - name: taxable_base
        description: "{{ doc('taxable_base') }}"
      - name: tax_charged
        description: "{{ doc('tax_charged') }}"
      - name: tax
        description: "{{ doc('ledger_tax_share') }}"

unit_tests:
  - name: a_return_takes_its_own_tax_and_a_later_refund_the_rest
    description: The book at 5% comes back, and then the whole order is refunded.
    model: int_shop__tax_entries
    given:
      - input: ref('fct_sales_ledger')
        format: csv
        rows: |
          shop,order_id,entry_number,return_id,net_sales,tax,tax_charged
          a,1,1,,38,3,3
          a,1,2,7,-20,-1,-1
          a,1,3,,-18,-2,-2
      - input: ref('int_shop__invoiced_taxes')
        format: csv
        rows: |
          shop,order_id,return_id,order_total_id,rate,is_stacked,decimal_places,tax_charged,base_charged
          a,1,,1,20,false,2,2,10
          a,1,,2,5,false,2,1,20
          a,1,,0,0,false,2,0,8
          a,1,7,2,,,,1,20
      - input: ref('int_shop__partial_refunds')
        rows: [{shop: a, order_id: 1, refund_number: 1, return_id: 7}]
      - input: ref('int_shop__order_events')
        format: csv
        rows: |
          shop,order_id,entry_number,refunds_so_far
          a,1,1,0
          a,1,2,1
          a,1,3,1
      - input: ref('int_shop__orders')
        format: csv
        rows: |
          shop,order_id,reporting_currency
          a,1,EUR
    expect:
      format: csv
      rows: |
        entry_number,rate,taxable_base,tax
        1,20,10,2
        1,5,20,1
        1,0,8,0
        2,5,-20,-1
        3,20,-10,-2
        3,0,-8,0

  - name: a_stated_refund_is_shared_in_proportion
    description: A third is refunded, and then the rest. Each row comes to exactly 0.
    model: int_shop__tax_entries
    given:
      - input: ref('fct_sales_ledger')
        format: csv
        rows: |
          shop,order_id,entry_number,return_id,net_sales,tax,tax_charged
          a,1,1,,30,3,3
          a,1,2,,-10,-1,-1
          a,1,3,,-20,-2,-2
      - input: ref('int_shop__invoiced_taxes')
        format: csv
        rows: |
          shop,order_id,return_id,order_total_id,rate,is_stacked,decimal_places,tax_charged,base_charged
          a,1,,1,20,false,2,2,10
          a,1,,2,5,false,2,1,20
      - {input: ref('int_shop__partial_refunds'), rows: []}
      - {input: ref('int_shop__order_events'), rows: []}
      - input: ref('int_shop__orders')
        format: csv
        rows: |
          shop,order_id,reporting_currency
          a,1,EUR
    expect:
      format: csv
      rows: |
        entry_number,rate,taxable_base,tax
        1,20,10,2
        1,5,20,1
        2,20,-3.33,-0.67
        2,5,-6.67,-0.33
        3,20,-6.67,-1.33
        3,5,-13.33,-0.67

  - name: two_taxes_on_the_same_goods_each_have_the_whole_base
    model: int_shop__tax_entries
    given:
      - input: ref('fct_sales_ledger')
        format: csv
        rows: |
          shop,order_id,entry_number,return_id,net_sales,tax,tax_charged
          a,1,1,,100,12,12
      - input: ref('int_shop__invoiced_taxes')
        format: csv
        rows: |
          shop,order_id,return_id,order_total_id,rate,is_stacked,decimal_places,tax_charged,base_charged
          a,1,,1,5,false,2,5,100
          a,1,,2,7,true,2,7,100
      - {input: ref('int_shop__partial_refunds'), rows: []}
      - {input: ref('int_shop__order_events'), rows: []}
      - input: ref('int_shop__orders')
        format: csv
        rows: |
          shop,order_id,reporting_currency
          a,1,EUR
    expect:
      format: csv
      rows: |
        entry_number,rate,taxable_base,tax
        1,5,100,5
        1,7,100,7

  - name: a_return_made_while_the_order_was_refunded_is_left_out_of_its_revival
    description: The order is refunded, the goods at 20% come back, and the order is set to complete again.
    model: int_shop__tax_entries
    given:
      - input: ref('fct_sales_ledger')
        format: csv
        rows: |
          shop,order_id,entry_number,net_sales,tax,tax_charged
          a,1,1,200,25,25
          a,1,2,-200,-25,-25
          a,1,3,100,5,5
      - input: ref('int_shop__invoiced_taxes')
        format: csv
        rows: |
          shop,order_id,return_id,order_total_id,rate,is_stacked,decimal_places,tax_charged,base_charged
          a,1,,1,20,false,2,20,100
          a,1,,2,5,false,2,5,100
          a,1,7,1,,,,20,100
      - input: ref('int_shop__partial_refunds')
        rows: [{shop: a, order_id: 1, refund_number: 1, return_id: 7}]
      - input: ref('int_shop__order_events')
        format: csv
        rows: |
          shop,order_id,entry_number,refunds_so_far
          a,1,1,0
          a,1,2,0
          a,1,3,1
      - {input: ref('int_shop__orders'), rows: [{shop: a, order_id: 1, reporting_currency: EUR}]}
    expect:
      format: csv
      rows: |
        entry_number,rate,taxable_base,tax
        1,20,100,20
        1,5,100,5
        2,20,-100,-20
        2,5,-100,-5
        3,5,100,5
