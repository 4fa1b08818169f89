models:
  - name: dim_customers
    description: One row per customer of the car dealer.
    config:
      group: dealer
      contract: {enforced: "{{ (target.type == 'duckdb') | as_bool }}"}
      meta:
        label: CRM customers
    columns:
      - name: customer_id
        data_type: bigint
        description: "{{ doc('dealer_customer_id') }}"
        data_tests: [unique, not_null]
      - name: full_name
        data_type: varchar
        description: First and last name. Either may be missing.
      - name: category
        data_type: varchar
        description: "{{ doc('dealer_category') }}"

unit_tests:
  - name: either_name_may_be_missing
    model: dim_customers
    given:
      - input: ref('stg_crm__customers')
        rows:
          - {customer_id: 1, first_name: First, last_name: Last, category_id: 1}
          - {customer_id: 2, last_name: Company Ltd, category_id: 99}
          - {customer_id: 3}
      - input: ref('stg_crm__categories')
        rows: [{category_id: 1, category: Gold}]
    expect:
      rows:
        - {customer_id: 1, full_name: First Last, category: Gold}
        - {customer_id: 2, full_name: Company Ltd, category: null}
        - {customer_id: 3, full_name: null, category: null}
