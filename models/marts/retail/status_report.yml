models:
  - name: status_report
    description: One row per retail order, with its products and status.
    config:
      group: retail
      contract: {enforced: "{{ (target.type == 'duckdb') | as_bool }}"}
      meta:
        label: Retail orders
    columns:
      - name: order_id
        data_type: bigint
        description: "{{ doc('retail_order_id') }}"
        data_tests: [unique, not_null]
      - name: products
        data_type: varchar
        description: Product names joined by commas, in the order of the list. An unknown SKU stands as itself.
      - name: retailer_name
        data_type: varchar
        description: "{{ doc('retail_retailer_name') }}"
      - name: status
        data_type: varchar
        description: "{{ doc('retail_status') }}"
      - name: order_date
        data_type: timestamp
        description: "{{ doc('retail_order_date') }}"

unit_tests:
  - name: products_keep_their_order_and_repeats
    model: status_report
    given:
      - input: ref('stg_retail__orders')
        rows: [{order_id: 1}]
      - input: ref('int_retail__order_items')
        rows:
          - {order_id: 1, item_number: 3, sku: A11, product: Mixer}
          - {order_id: 1, item_number: 1, sku: A11, product: Mixer}
          - {order_id: 1, item_number: 2, sku: ZZ, product: null}
      - {input: ref('stg_retail__order_statuses'), rows: []}
    expect:
      rows: [{order_id: 1, products: "Mixer,ZZ,Mixer", status: null}]
