models:
  - name: int_shop__months
    description: One row per month that has or had orders, with its revenue at its close and now.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: month_start
        description: "{{ doc('order_month') }}"
      - name: closed_at
        description: "{{ doc('closed_at') }}"
      - name: revenue_at_close
        description: "{{ doc('revenue_at_close') }}"
      - name: restated_revenue
        description: The revenue of its orders as they stood at the close, at today's rates and status classes.
      - name: revenue
        description: "{{ doc('sum_of_revenue') }}"
      - name: orders_left_out
        description: "{{ doc('orders_left_out') }}"
      - name: orders_at_unclear_status
        description: "{{ doc('orders_at_unclear_status') }}"

unit_tests:
  - name: a_closed_month_keeps_the_revenue_that_was_published
    description: February has lost its only order. March was published at other rates. April is open.
    model: int_shop__months
    given:
      - input: ref('int_shop__daily_totals')
        rows:
          - {shop: de, order_date: 2024-03-09, orders: 2, revenue: 130, orders_at_unclear_status: 0}
          - {shop: de, order_date: 2024-04-02, orders: 1, revenue: 5, orders_at_unclear_status: 0}
      - input: ref('int_shop__order_changes')
        rows:
          - {shop: de, month_start: 2024-02-01, difference: -20}
          - {shop: de, month_start: 2024-03-01, difference: -100}
          - {shop: de, month_start: 2024-03-01, difference: 30}
      - input: ref('int_shop__closed_months')
        rows: [{shop: de, first_day: 2024-01-01, first_open_month: 2024-04-01, closed_at: "2024-04-06 00:00:00"}]
      - input: ref('stg_settings__closed_months')
        rows:
          - {shop: de, month_start: 2024-02-01, reporting_currency: PLN, revenue_at_close: 86}
          - {shop: de, month_start: 2024-03-01, reporting_currency: EUR, revenue_at_close: 190}
      - {input: ref('stg_settings__general'), rows: [{reporting_currency: EUR}]}
    expect:
      format: csv
      rows: |
        month_start,revenue_at_close,restated_revenue,revenue
        2024-02-01,20,20,0
        2024-03-01,190,200,130
        2024-04-01,,,5

  - name: a_month_waits_for_an_unclear_status_unless_it_has_closed_before
    description: Both months are due, and have such an order. February was published as closed before it got its own.
    model: int_shop__months
    given:
      - input: ref('int_shop__daily_totals')
        rows:
          - {shop: de, order_date: 2024-02-09, orders: 2, revenue: 30, orders_at_unclear_status: 1}
          - {shop: de, order_date: 2024-03-09, orders: 1, revenue: 5, orders_at_unclear_status: 1}
      - {input: ref('int_shop__order_changes'), rows: []}
      - input: ref('int_shop__closed_months')
        rows: [{shop: de, first_day: 2024-01-01, first_open_month: 2024-04-01, closed_at: "2024-04-06 00:00:00"}]
      - input: ref('stg_settings__closed_months')
        rows: [{shop: de, month_start: 2024-02-01, reporting_currency: EUR, revenue_at_close: 20}]
      - {input: ref('stg_settings__general'), rows: [{reporting_currency: EUR}]}
    expect:
      format: csv
      rows: |
        month_start,revenue_at_close,revenue
        2024-02-01,20,30
        2024-03-01,,5
