models:
  - name: product_sales
    description: >
      One row per month and product, over the orders that are revenue. Amounts are in the reporting currency.
    config:
      group: shop
      contract: {enforced: "{{ (target.type == 'duckdb') | as_bool }}"}
      meta: {typed_by_source: [quantity]}
    data_tests:
      - starloom.unique_combination:
          arguments: {columns: [shop, month_start, product_key]}
    columns:
      - name: month_start
        data_type: date
        description: "{{ doc('order_month') }}"
      - name: product_key
        data_type: varchar
        description: "{{ doc('product_key') }}"
      - name: product_id
        data_type: bigint
        description: "{{ doc('product_id') }}"
      - name: product_name
        data_type: varchar
        description: "{{ doc('product_name') }}"
      - name: model
        data_type: varchar
        description: "{{ doc('line_model') }}"
      - name: quantity
        data_type: hugeint
        description: "{{ doc('quantity') }}"
      - name: revenue
        data_type: decimal(38,4)
        description: The same as `net_goods`. Unlike the `revenue` of `fct_orders`, it has no tax.
      - name: cost
        data_type: decimal(38,4)
        description: The cost of the lines that have a margin, less that of the units that were refunded.
      - name: margin
        data_type: decimal(38,4)
        description: >
          The margin of the lines that have a cost, and NULL if none has. It leaves out `revenue_without_cost`.
      - name: revenue_without_cost
        data_type: decimal(38,4)
        description: The part of `revenue` that has no cost, and so no margin.
      - name: lines_without_cost
        data_type: bigint
        description: Order lines with no cost.
      - name: lines_left_out
        data_type: bigint
        description: Order lines with no amount in the reporting currency or an unknown discount, which `revenue` leaves out.
      - name: quantity_returned
        data_type: bigint
        description: "{{ doc('quantity_returned') }}"
      - name: last_sold_on
        data_type: date
        description: The day of its last sale in the month.
      - name: shop
        data_type: varchar
        description: "{{ doc('shop') }}"
      - name: net_goods
        data_type: decimal(38,4)
        description: >
          The lines' value after discounts and refunded returns, without tax or shipping, in the reporting currency.

unit_tests:
  - name: margin_says_what_it_leaves_out_and_product_0_is_many_products
    model: product_sales
    given:
      - input: ref('fct_order_lines')
        format: csv
        rows: |
          shop,order_month,is_revenue,product_key,product_id,product_name,quantity,net_goods,cost,cost_after_returns,margin_after_returns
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
