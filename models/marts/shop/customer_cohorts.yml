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
      - input: ref('dim_shop_customers')
        rows: [{customer_key: a, first_order_at: "2023-12-31 12:00:00"}]
      - input: ref('fct_orders')
        rows:
          - {customer_key: a, ordered_at: "2023-12-31 12:00:00", revenue_eur: 1}
          - {customer_key: a, ordered_at: "2024-01-01 12:00:00", revenue_eur: 2}
          - {customer_key: a, ordered_at: "2024-01-31 12:00:00", revenue_eur: 4}
    expect:
      rows:
        - {first_month: 2023-12-01, age_months: 0, customers: 1, revenue_eur: 1}
        - {first_month: 2023-12-01, age_months: 1, customers: 1, revenue_eur: 6}
