models:
  - name: fct_order_lines
    description: One row per line of an order in `fct_orders`, at the order's conversion.
    config:
      group: shop
      contract: {enforced: "{{ (target.type == 'duckdb') | as_bool }}"}
      meta: {typed_by_source: [quantity]}
    data_tests:
      - starloom.unique_integer:
          arguments: {columns: [shop, order_line_id]}
    columns:
      - name: order_line_id
        data_type: bigint
        description: "{{ doc('order_line_id') }}"
        data_tests: [not_null]
      - name: order_id
        data_type: bigint
        description: "{{ doc('order_id') }}"
        data_tests:
          - starloom.integer_relationships:
              arguments: {to: ref('fct_orders'), field: order_id, within: shop}
      - name: product_id
        data_type: bigint
        description: "{{ doc('product_id') }}"
        data_tests:
          - starloom.integer_relationships:
              arguments: {to: ref('dim_products'), field: product_id, within: shop}
      - name: product_name
        data_type: varchar
        description: "{{ doc('line_product_name') }}"
      - name: quantity
        data_type: bigint
        description: "{{ doc('quantity') }}"
      - name: net_eur
        data_type: decimal(24,4)
        description: "`net` in EUR."
      - name: tax_eur
        data_type: decimal(24,4)
        description: "{{ doc('tax_eur') }}"
      - name: discount_eur
        data_type: decimal(25,4)
        description: "{{ doc('discount_eur') }}"
      - name: net
        data_type: decimal(24,4)
        description: Price times quantity, before discounts and tax, in the reporting currency.
      - name: tax
        data_type: decimal(24,4)
        description: The tax on the whole line, before discounts.
      - name: discount
        data_type: decimal(25,4)
        description: >
          What coupons and points took off this line. With the order's `shipping_discount`, the lines add up exactly to
          its `discount`. NULL where that is.
      - name: cost
        data_type: decimal(18,4)
        description: >
          The quantity times the cost that was valid on the order's day, converted at that day's rate. NULL where
          there is none, it is 0, or it has no rate.
      - name: margin
        data_type: decimal(27,4)
        description: "`net` plus `discount`, less `cost`, before returns. NULL where one of them is unknown."
      - name: model
        data_type: varchar
        description: "{{ doc('line_model') }}"
      - name: store_id
        data_type: bigint
        description: "{{ doc('store_id') }}"
      - name: order_date
        data_type: date
        description: "{{ doc('order_date') }}"
      - name: order_month
        data_type: date
        description: "{{ doc('order_month') }}"
      - name: status_class
        data_type: varchar
        description: "{{ doc('status_class') }}"
      - name: quantity_returned
        data_type: bigint
        description: "{{ doc('quantity_returned') }}"
      - name: is_revenue
        data_type: boolean
        description: "{{ doc('is_revenue') }}"
      - name: product_key
        data_type: varchar
        description: "{{ doc('product_key') }}"
      - name: is_discount_estimated
        data_type: boolean
        description: Whether `discount` is a share by value, since the coupon's definition is gone or does not fit.
      - name: cost_currency
        data_type: varchar
        description: The currency in which the cost was given. NULL where there is no cost.
      - name: quantity_refunded
        data_type: bigint
        description: The part of `quantity_returned` that was refunded or credited.
      - name: net_goods
        data_type: decimal(26,4)
        description: >
          `net` plus `discount`, less the units that were refunded. It has no tax. Sum it where `is_revenue`.
      - name: cost_after_returns
        data_type: decimal(24,4)
        description: "`cost`, less that of the units that were refunded."
      - name: margin_after_returns
        data_type: decimal(27,4)
        description: "`net_goods` less `cost_after_returns`."
      - name: shop
        data_type: varchar
        description: "{{ doc('shop') }}"

unit_tests:
  - name: lines_of_product_0_are_told_apart_by_model_and_name
    model: fct_order_lines
    given:
      - input: ref('int_shop__orders')
        format: csv
        rows: |
          shop,order_id,is_confirmed
          a,1,true
      - input: ref('stg_opencart__order_lines')
        format: csv
        rows: |
          shop,order_line_id,order_id,product_id,model,product_name
          a,1,1,7,K1,Kettle
          a,2,1,0,P1,Pan
          a,3,1,0,,Pot
      - input: ref('int_shop__order_details')
        format: csv
        rows: |
          shop,order_id,has_totals
          a,1,true
      - {input: ref('int_shop__line_discounts'), rows: []}
      - {input: ref('int_shop__returned_lines'), rows: []}
      - {input: ref('int_shop__unit_costs'), rows: []}
      - {input: ref('int_shop__conversions'), rows: []}
    expect:
      format: csv
      rows: |
        order_line_id,product_key
        1,7
        2,P1 / Pan
        3," / Pot"

  - name: converted_discounts_add_up
    description: >
      Order 1 has three units to the euro, and 1 off each line and off the shipping. Order 2 is unconfirmed, 3 has no
      totals, and 4 no discount.
    model: fct_order_lines
    given:
      - input: ref('int_shop__orders')
        format: csv
        rows: |
          shop,order_id,is_confirmed,eur_multiplier,eur_divisor,total_eur
          a,1,true,1,3,5
          a,2,false,1,1,5
          a,3,true,1,1,7
          a,4,true,1,1,8
      - input: ref('stg_opencart__order_lines')
        format: csv
        rows: |
          shop,order_line_id,order_id,net_stored
          a,1,1,9
          a,2,1,9
          a,3,2,5
          a,4,3,7
          a,5,4,8
      - input: ref('int_shop__order_details')
        format: csv
        rows: |
          shop,order_id,has_totals
          a,1,true
          a,2,true
          a,3,false
          a,4,true
      - input: ref('int_shop__line_discounts')
        format: csv
        rows: |
          shop,order_id,order_line_id,discount_stored
          a,1,1,-1
          a,1,2,-1
          a,1,,-1
      - {input: ref('int_shop__returned_lines'), rows: []}
      - {input: ref('int_shop__unit_costs'), rows: []}
      - {input: ref('int_shop__conversions'), rows: []}
    expect:
      format: csv
      rows: |
        order_line_id,net_eur,discount_eur
        1,3,-0.3334
        2,3,-0.3333
        4,7,
        5,8,0

  - name: a_line_takes_the_cost_of_its_day_and_loses_its_refunded_units
    description: >
      Order 1 is older than any cost. Of order 2, one unit was refunded and one replaced. The cost of March is in zloty,
      and has no rate on the day of order 4.
    model: fct_order_lines
    given:
      - input: ref('int_shop__orders')
        format: csv
        rows: |
          shop,order_id,is_confirmed,order_date,multiplier,divisor,total
          a,1,true,2024-01-31,1,1,100
          a,2,true,2024-02-29,1,1,180
          a,3,true,2024-03-01,1,1,100
          a,4,true,2024-03-20,1,1,100
      - input: ref('stg_opencart__order_lines')
        format: csv
        rows: |
          shop,order_line_id,order_id,model,quantity,net_stored
          a,1,1,K1,1,100
          a,2,2,K1,4,200
          a,3,3,K1,1,100
          a,4,4,K1,1,100
      - input: ref('int_shop__order_details')
        format: csv
        rows: |
          shop,order_id,has_totals
          a,1,true
          a,2,true
          a,3,true
          a,4,true
      - input: ref('int_shop__line_discounts')
        format: csv
        rows: |
          shop,order_id,order_line_id,discount_stored
          a,2,2,-20
      - input: ref('int_shop__returned_lines')
        format: csv
        rows: |
          shop,order_line_id,quantity,is_refunded
          a,2,1,true
          a,2,1,false
      - input: ref('int_shop__unit_costs')
        format: csv
        rows: |
          shop,model_key,valid_from,valid_to,unit_cost,currency_code
          a,k1,2024-02-01,2024-03-01,30,EUR
          a,k1,2024-03-01,,280,PLN
      - input: ref('int_shop__conversions')
        format: csv
        rows: |
          currency_code,order_date,multiplier,divisor
          EUR,2024-02-29,1,1
          PLN,2024-03-01,1,4
          PLN,2024-03-20,1,
    expect:
      format: csv
      rows: |
        order_line_id,cost,margin,quantity_returned,net_goods,margin_after_returns
        1,,,0,100,
        2,120,60,2,135,45
        3,70,30,0,100,30
        4,,,0,100,
