models:
  - name: product_sales
    description: >
      One row per month and product, over the orders that are revenue. Amounts are in the reporting currency.
    data_tests:
      - starloom.unique_combination:
          arguments: {columns: [shop, month_start, product_key]}
    columns:
      - name: month_start
        description: "{{ doc('order_month') }}"
      - name: product_key
        description: "{{ doc('product_key') }}"
      - name: product_id
        description: "{{ doc('product_id') }}"
      - name: product_name
        description: "{{ doc('product_name') }}"
      - name: model
        description: "{{ doc('line_model') }}"
      - name: quantity
        description: "{{ doc('quantity') }}"
      - name: revenue
        description: The lines' value after discounts and refunded returns, without tax, in the reporting currency.
      - name: cost
        description: The cost of the lines that have a margin, less that of the units that were refunded.
      - name: margin
        description: >
          The margin of the lines that have a cost, and NULL if none has. It leaves out `revenue_without_cost`.
      - name: revenue_without_cost
        description: The part of `revenue` that has no cost, and so no margin.
      - name: lines_without_cost
        description: Order lines with no cost.
      - name: lines_left_out
        description: Order lines with no amount in the reporting currency or an unknown discount, which `revenue` leaves out.
      - name: quantity_returned
        description: "{{ doc('quantity_returned') }}"
      - name: last_sold_on
        description: The day of its last sale in the month.
      - name: shop
        description: "{{ doc('shop') }}"

unit_tests:
  - name: margin_says_what_it_leaves_out_and_product_0_is_many_products
    model: product_sales
    given:
      - input: ref('fct_order_lines')
        format: csv
        rows: |
          shop,order_month,is_revenue,product_key,product_id,product_name,quantity,revenue,cost,cost_after_returns,margin_after_returns
          a,2024-01-01,true,1,1,Bouilloire,2,90,120,60,30
          a,2024-01-01,true,1,1,Bouilloire,2,200,,,
          a,2024-01-01,false,1,1,Bouilloire,4,400,240,240,160
          a,2024-01-01,true,P1 / Pan,0,Pan,1,20,,,
          a,2024-01-01,true,P2 / Pot,0,Pot,1,30,,,
      - input: ref('stg_opencart__product_names')
        format: csv
        rows: |
          shop,product_id,language_id,product_name
          a,1,1,Kettle
      - input: ref('int_shop__settings')
        format: csv
        rows: |
          shop,admin_language_id
          a,1
    expect:
      format: csv
      rows: |
        product_name,quantity,revenue,cost,margin,revenue_without_cost
        Kettle,4,290,60,30,200
        Pan,1,20,,,20
        Pot,1,30,,,30
