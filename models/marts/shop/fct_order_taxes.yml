models:
  - name: fct_order_taxes
    description: One row per order in `fct_orders` and tax that it was charged.
    config:
      group: shop
      contract: {enforced: "{{ (target.type == 'duckdb') | as_bool }}"}
    data_tests:
      - starloom.unique_combination:
          arguments: {columns: [shop, order_id, tax_name]}
    columns:
      - name: order_id
        data_type: bigint
        description: "{{ doc('order_id') }}"
      - name: tax_name
        data_type: varchar
        description: "{{ doc('tax_name') }}"
      - name: store_id
        data_type: bigint
        description: "{{ doc('store_id') }}"
      - name: order_date
        data_type: date
        description: "{{ doc('order_date') }}"
      - name: quarter_start
        data_type: date
        description: "{{ doc('quarter_start') }}"
      - name: status_class
        data_type: varchar
        description: "{{ doc('status_class') }}"
      - name: country
        data_type: varchar
        description: "{{ doc('tax_country') }}"
      - name: currency_code
        data_type: varchar
        description: "{{ doc('currency_code') }}"
      - name: tax_charged
        data_type: decimal(34,12)
        description: "{{ doc('tax_charged') }}"
      - name: tax_eur
        data_type: decimal(25,4)
        description: "{{ doc('tax_eur') }}"
      - name: tax
        data_type: decimal(25,4)
        description: "{{ doc('tax_amount') }}"
      - name: is_revenue
        data_type: boolean
        description: "{{ doc('is_revenue') }}"
      - name: shop
        data_type: varchar
        description: "{{ doc('shop') }}"

unit_tests:
  - name: the_taxes_add_up_to_that_of_the_order
    description: At three units to the euro, each tax alone would round to 0.3333. The goods went to France.
    model: fct_order_taxes
    given:
      - input: ref('int_shop__orders')
        format: csv
        rows: |
          shop,order_id,is_confirmed,order_date,country,shipping_country,charged_per_stored,eur_multiplier,eur_divisor
          de,1,true,2024-06-30,Poland,France,2,1,3
      - {input: ref('int_shop__order_details'), rows: [{shop: de, order_id: 1, goods_stored: 3}]}
      - input: ref('stg_opencart__order_totals')
        rows:
          - {shop: de, order_total_id: 1, order_id: 1, part: tax, tax_name: Eco tax, amount_stored: 1}
          - {shop: de, order_total_id: 2, order_id: 1, part: tax, tax_name: VAT, amount_stored: 1}
    expect:
      format: csv
      rows: |
        tax_name,quarter_start,country,tax_charged,tax_eur
        Eco tax,2024-04-01,France,2,0.3333
        VAT,2024-04-01,France,2,0.3334
