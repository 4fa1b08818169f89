models:
  - name: fct_order_changes
    description: >
      One row per change to an order's revenue after its month closed, and rows with no order for what has changed a
      month as a whole. A month's rows add up to its `difference` in `monthly_close`. Orders are valued at today's rates
      and status classes. The row `restated` has what that changes, and any refund that is dated before the close but
      was stated after it. The row `new rules` has what vouchers, store credit and partial refunds change in a month
      that 0.2.0 closed.
    config:
      group: shop
      contract: {enforced: "{{ (target.type == 'duckdb') | as_bool }}"}
      meta:
        note: >-
          What has changed a month's revenue since it closed. Times are in UTC. A row that says “restated” has no
          order and no time: a new exchange rate, a new meaning of a status, or a refund from before the close that was
          stated after it, has changed the month as a whole. “New rules” is what vouchers, store credit and partial
          refunds change in a month that version 0.2.0 closed.
    data_tests:
      - starloom.unique_combination:
          arguments: {columns: [shop, order_id, seen_at, month_start]}
    columns:
      - name: order_id
        data_type: bigint
        description: The order's number. NULL where the month as a whole is restated.
      - name: seen_at
        data_type: timestamp
        description: "{{ doc('change_seen_at') }}"
      - name: month_start
        data_type: date
        description: "{{ doc('changed_month') }}"
      - name: revenue_before
        data_type: decimal(24,4)
        description: "{{ doc('revenue_before') }}"
      - name: revenue_after
        data_type: decimal(24,4)
        description: "{{ doc('revenue_after') }}"
      - name: difference
        data_type: decimal(25,4)
        description: "{{ doc('change_difference') }}"
      - name: what_happened
        data_type: varchar
        description: "{{ doc('what_happened') }}"
      - name: shop
        data_type: varchar
        description: "{{ doc('shop') }}"
