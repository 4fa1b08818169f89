models:
  - name: int_shop__daily_totals
    description: >
      One row per day, store, cohort and whether the orders are revenue. Every figure adds up, so the summaries read
      these few rows and not every order.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: order_date
        description: "{{ doc('order_date') }}"
      - name: store_id
        description: "{{ doc('store_id') }}"
      - name: first_month
        description: "{{ doc('first_month') }}"
      - name: is_revenue
        description: "{{ doc('is_revenue') }}"
      - name: orders
        description: "{{ doc('orders') }}"
      - name: first_in_month_orders
        description: >
          Orders that are their customer's earliest revenue in the month. Over a month, this counts customers.
      - name: orders_without_rate
        description: "{{ doc('orders_without_rate') }}"
      - name: orders_left_out
        description: "{{ doc('orders_left_out') }}"
      - name: orders_at_unclear_status
        description: "{{ doc('orders_at_unclear_status') }}"
      - name: revenue_eur
        description: "{{ doc('sum_of_revenue_eur') }}"
      - name: revenue
        description: "{{ doc('sum_of_revenue') }}"
      - name: unadjusted_revenue
        description: "{{ doc('unadjusted_revenue') }}"
      - name: total_stored
        description: The total of the orders and voided checkouts, in the catalogue's unit.
      - name: cancelled_stored
        description: The part of `total_stored` that is at a cancelled status.
      - name: prepaid_stored
        description: "{{ doc('prepaid_stored') }}"
      - name: vouchers_stored
        description: "{{ doc('vouchers_stored') }}"
      - name: revenue_stored
        description: "{{ doc('revenue_stored') }}"

unit_tests:
  - name: lost_orders_count_but_are_no_revenue
    description: Order 5 is a voided checkout, which only OpenCart's dashboard counts. Order 6 has no status.
    model: int_shop__daily_totals
    given:
      - input: ref('int_shop__orders')
        format: csv
        rows: |
          shop,order_id,order_status_id,is_confirmed,is_revenue,status_class,total_stored,total_eur,revenue
          de,1,1,true,true,open,1,10,10
          de,2,5,true,true,complete,2,,
          de,3,7,true,false,cancelled,4,40,0
          de,4,11,true,false,refunded,8,80,0
          de,5,16,false,false,cancelled,16,160,0
          de,6,0,false,false,,32,320,0
      - {input: ref('int_shop__order_sequence'), rows: [{shop: de, order_id: 1, is_first_in_month: true}]}
    expect:
      format: csv
      rows: |
        is_revenue,orders,first_in_month_orders,orders_left_out,revenue,total_stored,cancelled_stored
        true,2,1,1,10,3,0
        false,2,0,0,0,28,20
