models:
  - name: fct_sales
    description: One row per sale of a car, in the dealer's own currency. A car that came back and was sold again has two.
    config:
      group: dealer
      contract: {enforced: "{{ (target.type == 'duckdb') | as_bool }}"}
      meta:
        label: Car sales
    columns:
      - name: sale_id
        data_type: bigint
        description: "{{ doc('dealer_sale_id') }}"
        data_tests: [unique, not_null]
      - name: car_id
        data_type: bigint
        description: "{{ doc('dealer_car_id') }}"
      - name: customer_id
        data_type: bigint
        description: "{{ doc('dealer_customer_id') }}"
      - name: branch_id
        data_type: bigint
        description: "{{ doc('dealer_branch_id') }}"
      - name: sold_on
        data_type: date
        description: "{{ doc('dealer_sold_on') }}"
      - name: price
        data_type: decimal(18,4)
        description: "{{ doc('dealer_price') }}"
      - name: cost
        data_type: decimal(18,4)
        description: "{{ doc('dealer_cost') }}"
      - name: profit
        data_type: decimal(20,4)
        description: Price less cost. NULL where either is unknown.
      - name: customer_category
        data_type: varchar
        description: >
          The category that the customer had at the end of the day of the sale. A sale from before the first version
          takes the first.

unit_tests:
  - name: profit_is_price_less_cost
    description: The sale of an unknown car stays, with no profit.
    model: fct_sales
    given:
      - input: ref('stg_sales__sales')
        rows: [{sale_id: 1, car_id: 1, price: 21000.30}, {sale_id: 2, car_id: 404, price: 5000}]
      - input: ref('dim_cars')
        rows: [{car_id: 1, cost: 18000.10}]
      - {input: ref('dim_customer_history'), rows: []}
    expect:
      rows: [{sale_id: 1, profit: 3000.20}, {sale_id: 2, profit: null}]

  - name: a_sale_has_the_category_of_its_day
    description: Sale 1 is from before the history began.
    model: fct_sales
    given:
      - input: ref('stg_sales__sales')
        rows:
          - {sale_id: 1, customer_id: 7, sold_on: 2020-01-01}
          - {sale_id: 2, customer_id: 7, sold_on: 2024-02-29}
          - {sale_id: 3, customer_id: 7, sold_on: 2024-03-01}
      - input: ref('dim_customer_history')
        rows:
          - {customer_id: 7, category: Silver, valid_from: "2024-01-01 08:00:00"}
          - {customer_id: 7, category: Gold, valid_from: "2024-03-01 15:00:00"}
      - {input: ref('dim_cars'), rows: []}
    expect:
      rows:
        - {sale_id: 1, customer_category: Silver}
        - {sale_id: 2, customer_category: Silver}
        - {sale_id: 3, customer_category: Gold}
