models:
  - name: stg_product_costs__costs
    description: >
      One row per model, shop and day from which a cost holds. A cost's currency is that of its cell, or else of the
      column `currency`, or else the source's `currency` option, or else the reporting currency under which costs were
      first loaded. `$` is USD, unless that currency is written so too. A sign such as `kr` needs the column or the
      option, unless the costs are in such a currency anyway.
    columns:
      - name: shop
        description: The name of the shop whose cost it is. NULL for every shop.
      - name: model
        description: "{{ doc('model') }}"
      - name: valid_from
        description: "{{ doc('valid_from') }}"
      - name: unit_cost
        description: "{{ doc('unit_cost') }}"
      - name: currency_code
        description: "{{ doc('cost_currency') }}"

unit_tests:
  - name: a_cost_has_its_cells_currency_or_its_rows_or_the_first
    description: The costs were first loaded under SEK, and the reporting currency is now EUR. A cost of 0 is unknown.
    model: stg_product_costs__costs
    given:
      - input: source('product_costs', 'costs')
        format: csv
        rows: |
          model,cost,cost_currency,currency
          A,2.5,PLN,GBP
          B,3,,gbp
          C,4,,
          D,5,kr,
          E,6,$,
          F,7,$,CAD
          G,8,kr,EUR
          H,0,,
          I,9,,Euros
          J,9,,zł
          K,9,,dollars
      - input: source('settings', 'costs')
        format: csv
        rows: |
          first_currency
          SEK
      - input: ref('stg_settings__general')
        format: csv
        rows: |
          reporting_currency
          EUR
    expect:
      format: csv
      rows: |
        model,unit_cost,currency_code
        A,2.5,PLN
        B,3,GBP
        C,4,SEK
        D,5,SEK
        E,6,USD
        F,7,CAD
        G,8,KR
        H,,SEK
        I,9,EUR
        J,9,PLN
        K,9,DOLLARS
