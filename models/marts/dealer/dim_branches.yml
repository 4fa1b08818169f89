models:
  - name: dim_branches
    description: One row per branch.
    config:
      group: dealer
      contract: {enforced: "{{ (target.type == 'duckdb') | as_bool }}"}
    columns:
      - name: branch_id
        data_type: bigint
        description: "{{ doc('dealer_branch_id') }}"
        data_tests: [unique, not_null]
      - name: branch
        data_type: varchar
        description: "{{ doc('dealer_branch') }}"
      - name: city
        data_type: varchar
        description: "{{ doc('dealer_city') }}"
      - name: country
        data_type: varchar
        description: "{{ doc('dealer_country') }}"

unit_tests:
  - name: a_branch_survives_a_failed_lookup
    model: dim_branches
    given:
      - input: ref('stg_sales__branches')
        rows: [{branch_id: 1, city_id: 1}, {branch_id: 2, city_id: 2}, {branch_id: 3, city_id: 9}]
      - input: ref('stg_sales__cities')
        rows: [{city_id: 1, city: Madrid, country_id: 1}, {city_id: 2, city: Porto, country_id: 9}]
      - input: ref('stg_sales__countries')
        rows: [{country_id: 1, country: Spain}]
    expect:
      rows:
        - {branch_id: 1, city: Madrid, country: Spain}
        - {branch_id: 2, city: Porto, country: null}
        - {branch_id: 3, city: null, country: null}
