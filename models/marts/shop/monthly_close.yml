models:
  - name: monthly_close
    description: One row per month with orders or refunds, with its revenue, net sales and tax when it closed and now.
    config:
      group: shop
      contract: {enforced: "{{ (target.type == 'duckdb') | as_bool }}"}
    data_tests:
      - starloom.unique_combination:
          arguments: {columns: [shop, month_start]}
    columns:
      - name: month_start
        data_type: date
        description: "{{ doc('order_month') }}"
      - name: closed_at
        data_type: timestamp
        description: "{{ doc('closed_at') }}"
      - name: revenue_at_close
        data_type: decimal(24,4)
        description: "{{ doc('revenue_at_close') }}"
      - name: revenue
        data_type: decimal(38,4)
        description: "{{ doc('sum_of_revenue') }}"
      - name: difference
        data_type: decimal(38,4)
        description: "`revenue` less `revenue_at_close`, and NULL where either is. `fct_order_changes` has what is behind it."
      - name: orders_left_out
        data_type: bigint
        description: "{{ doc('orders_left_out') }}"
      - name: reporting_currency
        data_type: varchar
        description: "{{ doc('reporting_currency') }}"
      - name: orders_at_unclear_status
        data_type: bigint
        description: "{{ doc('orders_at_unclear_status') }}"
      - name: shop
        data_type: varchar
        description: "{{ doc('shop') }}"
      - name: net_sales_at_close
        data_type: decimal(24,4)
        description: "{{ doc('net_sales_at_close') }}"
      - name: net_sales
        data_type: decimal(38,4)
        description: "{{ doc('sum_of_net_sales') }}"
      - name: tax_at_close
        data_type: decimal(24,4)
        description: "{{ doc('tax_at_close') }}"
      - name: tax
        data_type: decimal(38,4)
        description: "{{ doc('sum_of_ledger_tax') }}"
      - name: entries_left_out
        data_type: bigint
        description: "{{ doc('entries_left_out') }}"
