models:
  - name: int_shop__order_tax_rates
    description: >
      One row per tax of an order, with its rate and base. An order has only a tax's name and amount, so the rate is the
      one that gives that amount from one of its `int_shop__tax_bases`. A rate that the shop lists under that name, or
      that the name states, is tried first. Otherwise it is worked out from the lines. If no rate fits, or two fit
      equally, it is NULL.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: order_id
        description: "{{ doc('order_id') }}"
      - name: order_total_id
        description: "{{ doc('order_total_id') }}"
      - name: tax_name
        description: "{{ doc('tax_name') }}"
      - name: amount_stored
        description: "{{ doc('amount_stored') }}"
      - name: rate
        description: "{{ doc('tax_rate') }}"
      - name: is_fixed
        description: Whether it is a fixed amount, by the shop's list of rates.
      - name: base_stored
        description: What it was charged on, in the catalogue's unit. NULL where `rate` is.
      - name: lowest
        description: "{{ doc('lowest') }}"
      - name: highest
        description: "{{ doc('highest') }}"
      - name: is_before_extensions
        description: Whether what extensions took off, such as a gift card, left it as it was.
      - name: is_stacked
        description: "{{ doc('is_stacked') }}"

unit_tests:
  - name: a_listed_rate_is_trusted_only_where_it_fits
    description: >
      Order 1 has a lamp of 40 with VAT and an eco tax, and shipping of 5. Order 2 is from when VAT was 16%. No rate
      gives the tax of order 3. Order 4's coupon of 10 was estimated. Order 5 has an eco tax, a fee, and VAT of 16%.
    model: int_shop__order_tax_rates
    given:
      - input: ref('stg_opencart__order_totals')
        format: csv
        rows: |
          shop,order_total_id,order_id,part,tax_name,amount_stored
          a,1,1,tax,VAT,9
          a,2,1,tax,Eco,2
          a,3,2,tax,VAT,16.8
          a,4,3,tax,VAT,7
          a,5,4,tax,VAT,20
          a,6,5,tax,Eco,2
          a,7,5,tax,VAT,3.2
      - input: ref('int_shop__tax_bases')
        format: csv
        rows: |
          shop,order_id,lowest,highest,lines_stored,shipping_stored,fees_stored,leeway_stored,own_rate
          a,1,25,25,40,5,0,0,25
          a,2,16,16,100,5,0,0,16
          a,3,20,20,100,5,0,0,20
          a,4,20,20,90,0,0,10,20
          a,5,26,26,20,0,6,6,26
      - input: ref('stg_opencart__tax_rates')
        format: csv
        rows: |
          shop,tax_name,is_fixed,rate
          a,VAT,false,20
          a,Eco,true,2
    expect:
      format: csv
      rows: |
        order_total_id,rate,base_stored,is_fixed,is_stacked
        1,20,45,false,false
        2,,,true,false
        3,16,105,false,false
        4,,,false,false
        5,20,100,false,false
        6,,,true,false
        7,,,false,false

  - name: an_extensions_discount_need_not_lower_the_tax
    description: Extensions took 50 off two orders of 100, one before its VAT and one after.
    model: int_shop__order_tax_rates
    given:
      - input: ref('stg_opencart__order_totals')
        format: csv
        rows: |
          shop,order_total_id,order_id,part,tax_name,amount_stored
          a,1,1,tax,VAT,10
          a,2,2,tax,VAT,20
      - input: ref('int_shop__tax_bases')
        format: csv
        rows: |
          shop,order_id,lowest,highest,lines_stored,extensions_stored,shipping_stored,fees_stored,leeway_stored
          a,1,20,20,50,-50,0,0,50
          a,2,20,20,50,-50,0,0,50
      - {input: ref('stg_opencart__tax_rates'), rows: [{shop: a, tax_name: VAT, is_fixed: false, rate: 20}]}
    expect:
      format: csv
      rows: |
        order_total_id,rate,base_stored,is_before_extensions
        1,20,50,false
        2,20,100,true

  - name: rates_with_one_name_stay_apart_and_taxes_can_stack
    description: >
      Order 1 has two rates called VAT that come to one amount. Order 2 has two taxes on one line, one known by its name
      alone.
    model: int_shop__order_tax_rates
    given:
      - input: ref('stg_opencart__order_totals')
        format: csv
        rows: |
          shop,order_total_id,order_id,part,tax_name,amount_stored
          a,1,1,tax,VAT,2
          a,2,1,tax,VAT,2
          a,3,2,tax,GST,5
          a,4,2,tax,"QST (9,975 %)",9.975
      - input: ref('int_shop__tax_bases')
        format: csv
        rows: |
          shop,order_id,lowest,highest,lines_stored,shipping_stored,fees_stored,leeway_stored,own_rate
          a,1,10,10,20,0,0,0,10
          a,1,10,20,30,0,0,0,
          a,1,20,20,10,0,0,0,20
          a,2,14.975,14.975,100,0,0,0,14.975
      - input: ref('stg_opencart__tax_rates')
        format: csv
        rows: |
          shop,tax_name,is_fixed,rate
          a,VAT,false,10
          a,VAT,false,20
          a,GST,false,5
    expect:
      format: csv
      rows: |
        order_total_id,rate,base_stored,is_fixed,is_stacked
        1,10,20,false,false
        2,20,10,false,false
        3,5,100,false,false
        4,9.975,100,false,true

  - name: where_two_rates_fit_equally_the_rate_is_unknown
    description: A coupon of 50 is gone, so the tax of 5 can be 5% of the line at 5%, or 10% of half the line at 10%.
    model: int_shop__order_tax_rates
    given:
      - input: ref('stg_opencart__order_totals')
        format: csv
        rows: |
          shop,order_total_id,order_id,part,tax_name,amount_stored
          a,1,1,tax,VAT,5
      - input: ref('int_shop__tax_bases')
        format: csv
        rows: |
          shop,order_id,lowest,highest,lines_stored,shipping_stored,fees_stored,leeway_stored,own_rate
          a,1,5,5,75,0,0,50,5
          a,1,10,10,75,0,0,50,10
      - input: ref('stg_opencart__tax_rates')
        format: csv
        rows: |
          shop,tax_name,is_fixed,rate
          a,VAT,false,5
          a,VAT,false,10
    expect:
      format: csv
      rows: |
        order_total_id,rate,base_stored
        1,,
