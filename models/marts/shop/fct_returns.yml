models:
  - name: fct_returns
    description: One row per return. One that is refunded counts at its line's price in `fct_sales_ledger`.
    data_tests:
      - starloom.unique_combination:
          arguments: {columns: [shop, return_id]}
    columns:
      - name: return_id
        description: "{{ doc('return_id') }}"
        data_tests: [not_null]
      - name: order_id
        description: "{{ doc('return_order') }}"
      - name: product_id
        description: "{{ doc('return_product') }}"
      - name: quantity
        description: "{{ doc('return_quantity') }}"
      - name: reason
        description: The reason, in the admin's language.
      - name: returned_at
        description: "{{ doc('returned_at') }}"
      - name: model
        description: "{{ doc('return_model') }}"
      - name: status
        description: "{{ doc('return_status') }}"
      - name: action
        description: "{{ doc('return_action') }}"
      - name: is_complete
        description: "{{ doc('return_is_complete') }}"
      - name: is_refunded
        description: "{{ doc('return_is_refunded') }}"
      - name: completed_on
        description: "{{ doc('return_completed_on') }}"
      - name: shop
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
