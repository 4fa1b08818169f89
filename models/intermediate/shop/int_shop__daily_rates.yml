models:
  - name: int_shop__daily_rates
    description: >
      One row per day with an order, for its currency, the reporting one and those of costs, with the rate that is
      quoted.
    data_tests:
      - starloom.unique_combination:
          arguments: {columns: [currency_code, order_date]}
    columns:
      - name: currency_code
        description: "{{ doc('rate_currency') }}"
      - name: order_date
        description: "{{ doc('order_date') }}"
      - name: rate_date
        description: "{{ doc('rate_date') }}"
      - name: units_per_eur
        description: "{{ doc('units_per_eur') }}"
      - name: origin
        description: "{{ doc('origin') }}"

unit_tests:
  - name: the_latest_rate_of_at_most_seven_days
    model: int_shop__daily_rates
    given:
      - input: ref('stg_opencart__orders')
        rows:
          - {currency_code: USD, order_date: 2024-02-29}
          - {currency_code: USD, order_date: 2024-03-03}
          - {currency_code: USD, order_date: 2024-03-11}
          - {currency_code: USD, order_date: 2024-03-12}
      - input: ref('stg_rates__ecb')
        rows:
          - {currency_code: USD, rate_date: 2024-03-01, units_per_eur: 1.1}
          - {currency_code: USD, rate_date: 2024-03-04, units_per_eur: 1.2}
      - {input: ref('stg_opencart__order_versions'), rows: []}
      - {input: ref('stg_product_costs__costs'), rows: []}
      - {input: ref('stg_settings__general'), rows: [{reporting_currency: USD}]}
      - {input: ref('stg_rates__file'), rows: []}
      - {input: ref('stg_rates__fetched'), rows: []}
    expect:
      rows:
        - {order_date: 2024-02-29, rate_date: null, units_per_eur: null}
        - {order_date: 2024-03-03, rate_date: 2024-03-01, units_per_eur: 1.1}
        - {order_date: 2024-03-11, rate_date: 2024-03-04, units_per_eur: 1.2}
        - {order_date: 2024-03-12, rate_date: null, units_per_eur: null}

  - name: the_file_wins_then_the_ecb_then_the_blend
    model: int_shop__daily_rates
    given:
      - input: ref('stg_opencart__orders')
        rows:
          - {currency_code: GBP, order_date: 2024-03-04}
          - {currency_code: UAH, order_date: 2024-03-04}
      - {input: ref('stg_opencart__order_versions'), rows: []}
      - {input: ref('stg_product_costs__costs'), rows: []}
      - {input: ref('stg_settings__general'), rows: [{reporting_currency: USD}]}
      - input: ref('stg_rates__file')
        rows:
          - {currency_code: USD, rate_date: 2024-03-01, units_per_eur: 1.5, is_usable: true}
          - {currency_code: GBP, rate_date: 2024-03-04, units_per_eur: 0, is_usable: false}
      - input: ref('stg_rates__ecb')
        rows:
          - {currency_code: USD, rate_date: 2024-03-04, units_per_eur: 1.2}
          - {currency_code: GBP, rate_date: 2024-03-01, units_per_eur: 0.84}
      - input: ref('stg_rates__fetched')
        rows:
          - {currency_code: GBP, rate_date: 2024-03-01, units_per_eur: 0.85, origin: ecb}
          - {currency_code: GBP, rate_date: 2024-03-04, units_per_eur: 0.86, origin: blended}
          - {currency_code: UAH, rate_date: 2024-03-04, units_per_eur: 41, origin: blended}
    expect:
      rows:
        - {currency_code: USD, units_per_eur: 1.5, origin: file}
        - {currency_code: GBP, units_per_eur: 0.85, origin: ecb}
        - {currency_code: UAH, units_per_eur: 41, origin: blended}
