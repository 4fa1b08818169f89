models:
  - name: fct_returns
    description: One row per return. One that is refunded counts at its line's price in `fct_sales_ledger`.
    config:
      group: shop
      contract: {enforced: "{{ (target.type == 'duckdb') | as_bool }}"}
      meta: {typed_by_source: [quantity]}
    data_tests:
      - starloom.unique_combination:
          arguments: {columns: [shop, return_id]}
    columns:
      - name: return_id
        data_type: bigint
        description: "{{ doc('return_id') }}"
        data_tests: [not_null]
      - name: order_id
        data_type: bigint
        description: "{{ doc('return_order') }}"
      - name: product_id
        data_type: bigint
        description: "{{ doc('return_product') }}"
      - name: quantity
        data_type: bigint
        description: "{{ doc('return_quantity') }}"
      - name: reason
        data_type: varchar
        description: The reason, in the admin's language.
      - name: returned_at
        data_type: timestamp
        description: "{{ doc('returned_at') }}"
      - name: model
        data_type: varchar
        description: "{{ doc('return_model') }}"
      - name: status
        data_type: varchar
        description: "{{ doc('return_status') }}"
      - name: action
        data_type: varchar
        description: "{{ doc('return_action') }}"
      - name: is_complete
        data_type: boolean
        description: "{{ doc('return_is_complete') }}"
      - name: is_refunded
        data_type: boolean
        description: "{{ doc('return_is_refunded') }}"
      - name: completed_on
        data_type: date
        description: "{{ doc('return_completed_on') }}"
      - name: shop
        data_type: varchar
        description: "{{ doc('shop') }}"

unit_tests:
  - name: a_return_has_one_reason_or_none
    model: fct_returns
    given:
      - input: ref('int_shop__returns')
        rows: [{shop: de, return_id: 1, return_reason_id: 1}, {shop: de, return_id: 2, return_reason_id: 9}]
      - input: ref('stg_opencart__return_reasons')
        rows:
          - {shop: de, return_reason_id: 1, language_id: 1, reason: Faulty}
          - {shop: de, return_reason_id: 1, language_id: 2, reason: Defekt}
      - {input: ref('int_shop__settings'), rows: [{shop: de, admin_language_id: 2}]}
    expect:
      rows: [{return_id: 1, reason: Defekt}, {return_id: 2, reason: null}]
