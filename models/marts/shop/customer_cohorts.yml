models:
  - name: customer_cohorts
    description: One row per month of first order and age in months, over the orders that are revenue.
    config:
      group: shop
      contract: {enforced: "{{ (target.type == 'duckdb') | as_bool }}"}
    data_tests:
      - starloom.unique_combination:
          arguments: {columns: [shop, first_month, age_months]}
    columns:
      - name: first_month
        data_type: date
        description: The first day of the month of the customers' first order that is revenue.
      - name: age_months
        data_type: bigint
        description: Calendar months since then, from 0.
      - name: customers
        data_type: bigint
        description: Customers of the cohort with an order in that month that is revenue.
      - name: revenue_eur
        data_type: decimal(38,4)
        description: "{{ doc('sum_of_revenue_eur') }}"
      - name: orders_without_rate
        data_type: bigint
        description: "{{ doc('orders_without_rate') }}"
      - name: revenue
        data_type: decimal(38,4)
        description: "{{ doc('sum_of_revenue') }}"
      - name: orders_left_out
        data_type: bigint
        description: "{{ doc('orders_left_out') }}"
      - name: cohort_size
        data_type: bigint
        description: The customers of the cohort. `customers` over this is the share that ordered in that month.
      - name: shop
        data_type: varchar
        description: "{{ doc('shop') }}"

unit_tests:
  - name: age_is_in_calendar_months
    model: customer_cohorts
    given:
      - input: ref('int_shop__daily_totals')
        rows:
          - {shop: de, is_revenue: true, first_month: 2023-12-01, order_date: 2023-12-31, first_in_month_orders: 1, revenue_eur: 1}
          - {shop: de, is_revenue: true, first_month: 2023-12-01, order_date: 2024-01-01, first_in_month_orders: 1, revenue_eur: 2}
          - {shop: de, is_revenue: true, first_month: 2023-12-01, order_date: 2024-01-31, first_in_month_orders: 0, revenue_eur: 4}
          - {shop: de, is_revenue: false, order_date: 2024-01-31, first_in_month_orders: 0, revenue_eur: 0}
    expect:
      rows:
        - {first_month: 2023-12-01, age_months: 0, customers: 1, revenue_eur: 1}
        - {first_month: 2023-12-01, age_months: 1, customers: 1, revenue_eur: 6}

  - name: a_cohort_is_the_customers_of_its_first_month
    model: customer_cohorts
    given:
      - input: ref('int_shop__daily_totals')
        rows:
          - {shop: de, is_revenue: true, first_month: 2024-01-01, order_date: 2024-01-10, first_in_month_orders: 3}
          - {shop: de, is_revenue: true, first_month: 2024-01-01, order_date: 2024-01-20, first_in_month_orders: 2}
          - {shop: de, is_revenue: true, first_month: 2024-01-01, order_date: 2024-03-05, first_in_month_orders: 1}
          - {shop: de, is_revenue: true, first_month: 2024-03-01, order_date: 2024-03-05, first_in_month_orders: 7}
    expect:
      rows:
        - {first_month: 2024-01-01, age_months: 0, customers: 5, cohort_size: 5}
        - {first_month: 2024-01-01, age_months: 2, customers: 1, cohort_size: 5}
        - {first_month: 2024-03-01, age_months: 0, customers: 7, cohort_size: 7}
