models:
  - name: int_payments__order_money
    description: One row per order and transaction of it, at the bank or at a provider.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: order_id
        description: "{{ doc('order_id') }}"
      - name: source
        description: "{{ doc('money_source') }}"
      - name: transaction_key
        description: "{{ doc('money_transaction_key') }}"
      - name: transaction_date
        description: Its day.
      - name: amount
        description: In the order's currency. Negative for money that goes back.
      - name: is_refund
        description: Whether it gives money back to the shopper, or undoes that. The reversal of a payment does not.
