models:
  - name: dim_cars
    description: One row per car, with the details of its model from the workbook.
    config:
      group: dealer
      contract: {enforced: "{{ (target.type == 'duckdb') | as_bool }}"}
      meta: {typed_by_source: [model_year]}
    columns:
      - name: car_id
        data_type: bigint
        description: "{{ doc('dealer_car_id') }}"
        data_tests: [unique, not_null]
      - name: model_id
        data_type: bigint
        description: "{{ doc('dealer_model_id') }}"
      - name: brand
        data_type: varchar
        description: "{{ doc('dealer_brand') }}"
      - name: model
        data_type: varchar
        description: "{{ doc('dealer_model') }}"
      - name: model_year
        data_type: bigint
        description: "{{ doc('dealer_model_year') }}"
      - name: color
        data_type: varchar
        description: "{{ doc('dealer_color') }}"
      - name: cost
        data_type: decimal(18,4)
        description: "{{ doc('dealer_cost') }}"
