models:
  - name: stg_settings__status_classes
    description: One row per order status whose class is set in starloom.yml.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: order_status_id
        description: "{{ doc('order_status_id') }}"
      - name: status_class
        description: "{{ doc('status_class') }}"
  - name: stg_settings__general
    description: One row, with the reporting currency and the first day that no order can have yet.
    columns:
      - name: reporting_currency
        description: "{{ doc('reporting_currency') }}"
      - name: first_impossible_day
        description: An order of this day or later is impossible. It is 62 days after the start of the present month.
  - name: stg_settings__closings
    description: One row per load that moved the first open month.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: first_open_month
        description: "{{ doc('first_open_month') }}"
      - name: closed_at
        description: "{{ doc('closed_at') }}"
  - name: stg_settings__closed_months
    description: One row per closed month and reporting currency in which it has been published.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: month_start
        description: "{{ doc('order_month') }}"
      - name: reporting_currency
        description: "{{ doc('reporting_currency') }}"
      - name: revenue_at_close
        description: "{{ doc('revenue_at_close') }}"
      - name: net_sales_at_close
        description: "{{ doc('net_sales_at_close') }}"
      - name: tax_at_close
        description: "{{ doc('tax_at_close') }}"
  - name: stg_settings__refunds
    description: One row per refund that starloom.yml gives a shop.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: order_id
        description: "{{ doc('order_id') }}"
      - name: refund_date
        description: "{{ doc('refund_date') }}"
      - name: amount
        description: "{{ doc('refund_amount') }}"
