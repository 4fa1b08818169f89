models:
  - name: int_shop__daily_totals
    description: >
      One row per day, store and cohort with a confirmed order. Every figure adds up, so the summaries read these few
      rows and not every order.
    columns:
      - name: order_date
        description: The day of the orders. NULL for orders with no date.
      - name: store_id
        description: "{{ doc('store_id') }}"
      - name: first_month
        description: The first day of the month of the customers' first order.
      - name: orders
        description: Confirmed orders, cancelled and refunded ones too.
      - name: first_in_month_orders
        description: Those that are their customer's earliest in the month. Over a month, this counts customers.
      - name: orders_without_rate
        description: "{{ doc('orders_without_rate') }}"
      - name: revenue_eur
        description: "{{ doc('sum_of_revenue') }}"
      - name: total_stored
        description: The total of the orders, in the units that OpenCart stores.
      - name: cancelled_stored
        description: The part of that which was cancelled.
      - name: refunded_stored
        description: The part of that which was refunded.
      - name: revenue_stored
        description: The part of that which is revenue.

unit_tests:
  - name: lost_orders_count_but_are_no_revenue
    model: int_shop__daily_totals
    given:
      - input: ref('int_shop__orders')
        format: csv
        rows: |
          order_id,is_confirmed,status_class,total_stored,total_eur,revenue_eur
          1,true,open,1,10,10
          2,true,complete,2,,
          3,true,cancelled,4,40,0
          4,true,refunded,8,80,0
          5,false,,16,160,0
      - {input: ref('int_shop__order_sequence'), rows: [{order_id: 1, is_first_in_month: true}]}
    expect:
      format: csv
      rows: |
        orders,first_in_month_orders,orders_without_rate,revenue_eur,total_stored,cancelled_stored,refunded_stored,revenue_stored
        4,1,1,10,15,4,8,3
