models:
  - name: fct_production
    description: One row per batch produced.
    config:
      group: production
      contract: {enforced: "{{ (target.type == 'duckdb') | as_bool }}"}
      meta: {typed_by_source: [amount]}
    columns:
      - name: name
        data_type: varchar
        description: "{{ doc('production_name') }}"
      - name: amount
        data_type: decimal(10,2)
        description: "{{ doc('production_amount') }}"
      - name: _row_key
        data_type: varchar
        description: "{{ doc('production_row_key') }}"
        data_tests: [unique, not_null]

unit_tests:
  - name: identical_batches_both_count
    model: fct_production
    given:
      - input: ref('stg_production__batches')
        rows: [{_row_key: a-1, name: chocolate, amount: 100}, {_row_key: a-2, name: chocolate, amount: 100}]
    expect:
      rows: [{name: CHOCOLATE, amount: 100}, {name: CHOCOLATE, amount: 100}]
