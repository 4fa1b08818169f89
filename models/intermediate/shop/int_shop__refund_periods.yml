models:
  - name: int_shop__refund_periods
    description: >
      One row for each span of time in which an order's partial refunds came to the same sum, for the orders that have
      any.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: order_id
        description: "{{ doc('order_id') }}"
      - name: from_time
        description: The start of the day of a refund. NULL before the first.
      - name: to_time
        description: The start of the day of the next. NULL after the last.
      - name: refunded_sales
        description: What had been refunded of the sales, as charged and with tax.
      - name: is_whole
        description: Whether that was all of the order.
