models:
  - name: fct_order_changes
    description: >
      One row per change to an order's revenue after its month closed, and one with no order for a month that a new
      rate or status class has restated. A month's rows add up to its `difference` in `monthly_close`.
    config:
      meta:
        note: >-
          What has changed a month's revenue since it closed. Times are in UTC. A row that says “restated” has no
          order and no time: a new exchange rate, or a new meaning of a status, has changed the month as a whole.
    data_tests:
      - starloom.unique_combination:
          arguments: {columns: [shop, order_id, seen_at, month_start]}
    columns:
      - name: order_id
        description: The order's number. NULL where the month as a whole is restated.
      - name: seen_at
        description: "{{ doc('change_seen_at') }}"
      - name: month_start
        description: "{{ doc('changed_month') }}"
      - name: revenue_before
        description: "{{ doc('revenue_before') }}"
      - name: revenue_after
        description: "{{ doc('revenue_after') }}"
      - name: difference
        description: "{{ doc('change_difference') }}"
      - name: what_happened
        description: "{{ doc('what_happened') }}"
      - name: shop
        description: "{{ doc('shop') }}"
