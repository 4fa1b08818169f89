models:
  - name: int_shop__unit_costs
    description: One row per shop, model and span of days, with the cost of one unit.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: model_key
        description: The model in lower case.
      - name: valid_from
        description: "{{ doc('valid_from') }}"
      - name: valid_to
        description: The day on which the next cost takes over. NULL for the newest.
      - name: unit_cost
        description: "{{ doc('unit_cost') }}"
      - name: currency_code
        description: "{{ doc('cost_currency') }}"

unit_tests:
  - name: a_cost_holds_until_the_next_and_a_shops_own_wins
    model: int_shop__unit_costs
    given:
      - input: ref('stg_product_costs__costs')
        format: csv
        rows: |
          shop,model,valid_from,unit_cost,currency_code
          ,A1,,5,EUR
          opencart,a1,2024-03-01,6,EUR
          ,A1,2024-06-01,7,EUR
          uk,A1,2024-09-01,8,EUR
          ,B2,2024-01-01,7,EUR
          ,b2,2024-01-01,8,EUR
    expect:
      format: csv
      rows: |
        model_key,valid_to,unit_cost
        a1,2024-03-01,5
        a1,,6
        b2,,
