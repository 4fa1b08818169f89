models:
  - name: int_shop__partial_at_paypal
    description: One row per order that the shop's own PayPal table calls partly refunded.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: order_id
        description: "{{ doc('order_id') }}"
