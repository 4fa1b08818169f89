models:
  - name: int_shop__orders
    description: One row per order or unconfirmed checkout, with its status class and its conversion to EUR.
    columns:
      - name: order_id
        description: "{{ doc('order_id') }}"
        data_tests: [starloom.unique_integer, not_null]

unit_tests:
  - name: eur_comes_from_what_was_charged
    model: int_shop__orders
    given:
      - input: ref('stg_opencart__orders')
        format: csv
        rows: |
          order_id,order_date,currency_code,total_stored,currency_value,shop_rate_currency_code
          1,2024-03-01,EUR,100,0.9,
          2,2024-03-01,IDR,100,14000,
          3,2024-03-01,USD,100,1,
          4,2024-03-01,VND,100,1,
          5,2024-03-01,GBP,100,,GBP
      - input: ref('int_shop__daily_rates')
        rows:
          - {currency_code: IDR, order_date: 2024-03-01, units_per_eur: 17000, origin: ecb}
          - {currency_code: USD, order_date: 2024-03-01, units_per_eur: 1.2, origin: ecb}
          - {currency_code: GBP, order_date: 2024-03-01, units_per_eur: 0.8, origin: ecb}
      - input: ref('stg_rates__fixed')
        rows: [{currency_code: USD, eur_per_unit: 0.92}]
      - input: ref('stg_opencart__currencies')
        rows: [{currency_code: GBP, currency_value: 0.6}, {currency_code: EUR, currency_value: 5}]
      - {input: ref('int_shop__statuses'), rows: []}
    expect:
      format: csv
      rows: |
        order_id,total_charged,eur_rate,eur_rate_origin,total_eur
        1,90,1,,90
        2,1400000,17000,ecb,82.3529
        3,100,1.08695652,fixed,92
        4,100,,,
        5,60,0.8,ecb,75

  - name: only_open_and_complete_orders_are_revenue
    model: int_shop__orders
    given:
      - input: ref('stg_opencart__orders')
        format: csv
        rows: |
          order_id,order_status_id,currency_code,total_stored,currency_value
          1,1,EUR,10,1
          2,5,EUR,20,1
          3,7,EUR,30,1
          4,11,VND,40,1
      - input: ref('int_shop__statuses')
        rows:
          - {order_status_id: 1, status_class: open}
          - {order_status_id: 5, status_class: complete}
          - {order_status_id: 7, status_class: cancelled}
          - {order_status_id: 11, status_class: refunded}
      - {input: ref('int_shop__daily_rates'), rows: []}
      - {input: ref('stg_rates__fixed'), rows: []}
      - {input: ref('stg_opencart__currencies'), rows: []}
    expect:
      rows:
        - {order_id: 1, revenue_eur: 10}
        - {order_id: 2, revenue_eur: 20}
        - {order_id: 3, revenue_eur: 0}
        - {order_id: 4, revenue_eur: 0}
