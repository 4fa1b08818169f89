models:
  - name: sales_reconciliation
    description: >
      One row per day with orders. It leads from "Total Sales" on OpenCart's dashboard to revenue, in the units that
      OpenCart stores.
    config:
      group: shop
      contract: {enforced: "{{ (target.type == 'duckdb') | as_bool }}"}
    data_tests:
      - starloom.unique_combination:
          arguments: {columns: [shop, sales_date]}
    columns:
      - name: sales_date
        data_type: date
        description: "{{ doc('order_date') }}"
      - name: opencart_total_sales
        data_type: decimal(38,4)
        description: >
          The total of every order with a status above 0, as the dashboard sums it, less any that are impossible.
      - name: cancelled
        data_type: decimal(38,4)
        description: The part of that which was cancelled, with voided checkouts. Positive.
      - name: refunded
        data_type: decimal(38,4)
        description: The part of that which was wholly refunded. Positive.
      - name: revenue_stored
        data_type: decimal(38,4)
        description: The first, less `cancelled` and `refunded`, plus `prepaid`, less `vouchers_sold` and `partial_refunds`.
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
      - name: shop
        data_type: varchar
        description: "{{ doc('shop') }}"
      - name: prepaid
        data_type: decimal(38,4)
        description: What vouchers and store credit paid for the orders that remain. The dashboard leaves it out.
      - name: vouchers_sold
        data_type: decimal(38,4)
        description: The gift vouchers that those orders sold, which are not yet revenue.
      - name: partial_refunds
        data_type: decimal(38,4)
        description: What has been refunded of those orders. Positive.

unit_tests:
  - name: the_dashboard_counts_lost_orders_and_vouchers_sold
    model: sales_reconciliation
    given:
      - input: ref('int_shop__daily_totals')
        format: csv
        rows: |
          is_revenue,total_stored,cancelled_stored,prepaid_stored,vouchers_stored,revenue_stored
          true,100,0,20,50,65
          false,12,4,1,1,0
    expect:
      format: csv
      rows: |
        opencart_total_sales,cancelled,refunded,prepaid,vouchers_sold,partial_refunds,revenue_stored
        112,4,8,20,50,5,65
