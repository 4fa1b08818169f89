models:
  - name: customer_cohorts
    description: One row per month of first order and age in months, where that cohort ordered at that age.
    data_tests:
      - starloom.unique_combination:
          arguments: {columns: [first_month, age_months]}
    columns:
      - name: first_month
        description: The first day of the month of the customers' first order.
      - name: age_months
        description: Calendar months since then, from 0.
      - name: customers
        description: Customers of the cohort with a confirmed order in that month.
      - name: revenue_eur
        description: "{{ doc('sum_of_revenue') }}"
      - name: orders_without_rate
        description: "{{ doc('orders_without_rate') }}"

unit_tests:
  - name: age_is_in_calendar_months
    model: customer_cohorts
    given:
      - input: ref('int_shop__daily_totals')
        rows:
          - {first_month: 2023-12-01, order_date: 2023-12-31, first_in_month_orders: 1, revenue_eur: 1}
          - {first_month: 2023-12-01, order_date: 2024-01-01, first_in_month_orders: 1, revenue_eur: 2}
          - {first_month: 2023-12-01, order_date: 2024-01-31, first_in_month_orders: 0, revenue_eur: 4}
    expect:
      rows:
        - {first_month: 2023-12-01, age_months: 0, customers: 1, revenue_eur: 1}
        - {first_month: 2023-12-01, age_months: 1, customers: 1, revenue_eur: 6}
