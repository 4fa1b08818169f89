models:
  - name: int_shop__months
    description: >
      One row per month that has or had orders or refunds, with its figures at its close and now. A month that waited
      for an unclear status closes as of the day when it was due. After a change of the reporting currency, the closed
      months are worked out in it once, and then stay.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: month_start
        description: "{{ doc('order_month') }}"
      - name: closed_at
        description: "{{ doc('closed_at') }}"
      - name: revenue_at_close
        description: "{{ doc('revenue_at_close') }}"
      - name: revenue
        description: "{{ doc('sum_of_revenue') }}"
      - name: net_sales_at_close
        description: "{{ doc('net_sales_at_close') }}"
      - name: net_sales
        description: "{{ doc('sum_of_net_sales') }}"
      - name: tax_at_close
        description: "{{ doc('tax_at_close') }}"
      - name: tax
        description: "{{ doc('sum_of_ledger_tax') }}"
      - name: orders_left_out
        description: "{{ doc('orders_left_out') }}"
      - name: orders_at_unclear_status
        description: "{{ doc('orders_at_unclear_status') }}"
      - name: entries_left_out
        description: "{{ doc('entries_left_out') }}"
      - name: restated_revenue
        description: The revenue of its orders as they stood at the close, at today's rates and status classes.
      - name: restated_by_its_rules
        description: "`restated_revenue` by the rules of the release that closed the month."

unit_tests:
  - name: a_closed_month_keeps_the_revenue_that_was_published
    description: February has lost its only order. March was published at other rates. April is open.
    model: int_shop__months
    given:
      - input: ref('int_shop__daily_totals')
        rows:
          - {shop: opencart, order_date: 2024-03-09, orders: 2, revenue: 130, orders_at_unclear_status: 0}
          - {shop: opencart, order_date: 2024-04-02, orders: 1, revenue: 5, orders_at_unclear_status: 0}
      - input: ref('int_shop__order_changes')
        rows:
          - {shop: opencart, month_start: 2024-02-01, difference: -20}
          - {shop: opencart, month_start: 2024-03-01, difference: -100}
          - {shop: opencart, month_start: 2024-03-01, difference: 30}
      - input: ref('int_shop__closed_months')
        rows: [{shop: opencart, first_day: 2024-01-01, first_open_month: 2024-04-01, closed_at: "2024-04-06 00:00:00"}]
      - input: ref('stg_settings__closed_months')
        rows:
          - {shop: opencart, month_start: 2024-02-01, reporting_currency: PLN, revenue_at_close: 86}
          - {shop: opencart, month_start: 2024-03-01, reporting_currency: EUR, revenue_at_close: 190}
      - {input: ref('stg_settings__general'), rows: [{reporting_currency: EUR}]}
      - {input: ref('int_shop__daily_entries'), rows: []}
    expect:
      format: csv
      rows: |
        month_start,revenue_at_close,restated_revenue,revenue
        2024-02-01,20,20,0
        2024-03-01,190,200,130
        2024-04-01,,,5

  - name: a_month_whose_orders_have_no_rate_has_no_revenue
    description: February also has a cancelled order. March has one order with a rate.
    model: int_shop__months
    given:
      - input: ref('int_shop__daily_totals')
        format: csv
        rows: |
          shop,order_date,orders,revenue,orders_left_out
          opencart,2024-02-09,2,0,2
          opencart,2024-02-10,1,0,0
          opencart,2024-03-09,2,5,1
      - {input: ref('int_shop__order_changes'), rows: []}
      - input: ref('int_shop__closed_months')
        rows: [{shop: opencart, first_day: 2024-01-01, first_open_month: 2024-04-01, closed_at: "2024-04-06 00:00:00"}]
      - {input: ref('stg_settings__closed_months'), rows: []}
      - {input: ref('stg_settings__general'), rows: [{reporting_currency: EUR}]}
      - {input: ref('int_shop__daily_entries'), rows: []}
    expect:
      format: csv
      rows: |
        month_start,revenue_at_close,revenue,orders_left_out
        2024-02-01,,,2
        2024-03-01,5,5,1

  - name: a_month_waits_for_an_unclear_status_unless_it_has_closed_before
    description: Both months are due, and have such an order. February was published as closed before it got its own.
    model: int_shop__months
    given:
      - input: ref('int_shop__daily_totals')
        rows:
          - {shop: opencart, order_date: 2024-02-09, orders: 2, revenue: 30, orders_at_unclear_status: 1}
          - {shop: opencart, order_date: 2024-03-09, orders: 1, revenue: 5, orders_at_unclear_status: 1}
      - {input: ref('int_shop__order_changes'), rows: []}
      - input: ref('int_shop__closed_months')
        rows: [{shop: opencart, first_day: 2024-01-01, first_open_month: 2024-04-01, closed_at: "2024-04-06 00:00:00"}]
      - input: ref('stg_settings__closed_months')
        rows: [{shop: opencart, month_start: 2024-02-01, reporting_currency: EUR, revenue_at_close: 20}]
      - {input: ref('stg_settings__general'), rows: [{reporting_currency: EUR}]}
      - {input: ref('int_shop__daily_entries'), rows: []}
    expect:
      format: csv
      rows: |
        month_start,revenue_at_close,revenue
        2024-02-01,20,30
        2024-03-01,,5

  - name: a_month_that_was_edited_before_it_was_published_has_no_net_sales_at_its_close
    description: February closed with no orders, and then got one. An order of March was refunded later.
    model: int_shop__months
    given:
      - input: ref('int_shop__daily_totals')
        rows:
          - {shop: opencart, order_date: 2024-02-20, orders: 1, revenue: 120}
          - {shop: opencart, order_date: 2024-03-09, orders: 1, revenue: 0}
      - input: ref('int_shop__daily_entries')
        rows:
          - {shop: opencart, entry_date: 2024-02-20, net_sales: 100, tax: 20}
          - {shop: opencart, entry_date: 2024-03-09, net_sales: 50, tax: 10}
      - input: ref('int_shop__order_changes')
        rows:
          - {shop: opencart, month_start: 2024-02-01, difference: 120, what_happened: confirmed}
          - {shop: opencart, month_start: 2024-03-01, difference: -60, what_happened: refunded}
      - input: ref('int_shop__closed_months')
        rows: [{shop: opencart, first_day: 2024-01-01, first_open_month: 2024-04-01, closed_at: "2024-04-06 00:00:00"}]
      - {input: ref('stg_settings__closed_months'), rows: []}
      - {input: ref('stg_settings__general'), rows: [{reporting_currency: EUR}]}
    expect:
      format: csv
      rows: |
        month_start,revenue_at_close,net_sales_at_close,tax_at_close
        2024-02-01,0,,
        2024-03-01,60,50,10

  - name: a_month_that_0_2_0_closed_keeps_its_revenue_and_has_no_net_sales
    description: March sold a voucher of 50, which 0.2.0 counted. May has only a refund, and has just closed.
    model: int_shop__months
    given:
      - input: ref('int_shop__daily_totals')
        format: csv
        rows: |
          shop,order_date,orders,revenue,unadjusted_revenue,orders_at_unclear_status
          opencart,2024-03-09,2,119,169,0
      - input: ref('int_shop__daily_entries')
        format: csv
        rows: |
          shop,entry_date,net_sales,tax
          opencart,2024-03-09,100,19
          opencart,2024-05-20,-10,-1.9
      - {input: ref('int_shop__order_changes'), rows: []}
      - input: ref('int_shop__closed_months')
        format: csv
        rows: |
          shop,first_day,first_open_month,closed_at
          opencart,2024-01-01,2024-06-01,2024-06-06 00:00:00
      - input: ref('stg_settings__closed_months')
        format: csv
        rows: |
          shop,month_start,reporting_currency,revenue_at_close
          opencart,2024-03-01,EUR,169
      - {input: ref('stg_settings__general'), rows: [{reporting_currency: EUR}]}
    expect:
      format: csv
      rows: |
        month_start,revenue_at_close,restated_by_its_rules,restated_revenue,net_sales_at_close,net_sales,tax_at_close
        2024-03-01,169,169,119,,100,
        2024-05-01,0,0,0,-10,-10,-1.9
