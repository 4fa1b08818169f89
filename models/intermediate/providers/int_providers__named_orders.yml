models:
  - name: int_providers__named_orders
    description: One row per payment or refund at a provider, and order that its id or its numbers could mean.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: order_id
        description: "{{ doc('order_id') }}"
      - name: row_key
        description: "{{ doc('provider_row_key') }}"
      - name: strength
        description: >
          1 for the id in the shop's PayPal table, 2 for the invoice's whole number, 3 for the order's, 4 for the
          invoice's digits.
      - name: matched_by
        description: "{{ doc('provider_matched_by') }}"
      - name: order_date
        description: "{{ doc('order_date') }}"
      - name: currency_code
        description: "{{ doc('currency_code') }}"
      - name: amount_due
        description: "{{ doc('payments_amount_due') }}"
      - name: is_paid_here
        description: Whether the order's payment extension is this provider's.
