models:
  - name: monthly_profit
    description: One row per month, branch and car model with a sale.
    config:
      group: dealer
      contract: {enforced: "{{ (target.type == 'duckdb') | as_bool }}"}
    data_tests:
      - starloom.unique_combination:
          arguments: {columns: [sales_month, branch_id, model_id]}
    columns:
      - name: sales_month
        data_type: date
        description: The first day of the month. NULL for sales with no date.
      - name: branch_id
        data_type: bigint
        description: "{{ doc('dealer_branch_id') }}"
      - name: branch
        data_type: varchar
        description: "{{ doc('dealer_branch') }}"
      - name: model_id
        data_type: bigint
        description: "{{ doc('dealer_model_id') }}"
      - name: brand
        data_type: varchar
        description: "{{ doc('dealer_brand') }}"
      - name: model
        data_type: varchar
        description: "{{ doc('dealer_model') }}"
      - name: sales
        data_type: bigint
        description: Cars sold.
      - name: revenue
        data_type: decimal(38,4)
        description: The sum of the prices that are known. NULL where none is.
      - name: profit
        data_type: decimal(38,4)
        description: The sum of the profits that are known. NULL where none is.
      - name: sales_without_profit
        data_type: bigint
        description: Sales with no price or no cost, which `profit` leaves out.

unit_tests:
  - name: monthly_profit_counts_what_it_leaves_out
    model: monthly_profit
    given:
      - input: ref('fct_sales')
        rows:
          - {sold_on: 2024-03-01, car_id: 1, price: 100, profit: 10}
          - {sold_on: 2024-03-31, car_id: 2, price: 200, profit: null}
      - input: ref('dim_cars')
        rows: [{car_id: 1, model_id: 7}, {car_id: 2, model_id: 7}]
      - {input: ref('dim_branches'), rows: []}
    expect:
      rows: [{sales_month: 2024-03-01, model_id: 7, sales: 2, revenue: 300, profit: 10, sales_without_profit: 1}]
