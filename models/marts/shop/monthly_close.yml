models:
  - name: monthly_close
    description: One row per month with orders or refunds, with its revenue, net sales and tax when it closed and now.
    data_tests:
      - starloom.unique_combination:
          arguments: {columns: [shop, month_start]}
    columns:
      - name: month_start
        description: "{{ doc('order_month') }}"
      - name: closed_at
        description: "{{ doc('closed_at') }}"
      - name: revenue_at_close
        description: "{{ doc('revenue_at_close') }}"
      - name: revenue
        description: "{{ doc('sum_of_revenue') }}"
      - name: difference
        description: "`revenue` less `revenue_at_close`. `fct_order_changes` has what is behind it."
      - name: orders_left_out
        description: "{{ doc('orders_left_out') }}"
      - name: reporting_currency
        description: "{{ doc('reporting_currency') }}"
      - name: orders_at_unclear_status
        description: "{{ doc('orders_at_unclear_status') }}"
      - name: shop
        description: "{{ doc('shop') }}"
      - name: net_sales_at_close
        description: "{{ doc('net_sales_at_close') }}"
      - name: net_sales
        description: "{{ doc('sum_of_net_sales') }}"
      - name: tax_at_close
        description: "{{ doc('tax_at_close') }}"
      - name: tax
        description: "{{ doc('sum_of_ledger_tax') }}"
      - name: entries_left_out
        description: "{{ doc('entries_left_out') }}"
