models:
  - name: fct_returns
    description: One row per return. OpenCart records no money for a return, so it does not change revenue.
    columns:
      - name: return_id
        description: OpenCart's id for the return.
        data_tests: [unique, not_null]
      - name: order_id
        description: The order that the customer named. It may not exist.
      - name: product_id
        description: The product, or NULL where the customer only typed a name.
      - name: quantity
        description: Units returned.
      - name: reason
        description: In the admin's language.
      - name: returned_at
        description: When the return was entered.

unit_tests:
  - name: a_return_has_one_reason_or_none
    model: fct_returns
    given:
      - input: ref('stg_opencart__returns')
        rows: [{return_id: 1, return_reason_id: 1}, {return_id: 2, return_reason_id: 9}]
      - input: ref('stg_opencart__return_reasons')
        rows:
          - {return_reason_id: 1, language_id: 1, reason: Faulty}
          - {return_reason_id: 1, language_id: 2, reason: Defekt}
      - {input: ref('int_shop__settings'), rows: [{admin_language_id: 2}]}
    expect:
      rows: [{return_id: 1, reason: Defekt}, {return_id: 2, reason: null}]
