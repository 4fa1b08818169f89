models:
  - name: int_shop__stated_refunds
    description: >
      One row per refund whose amount a source states. One that two of them state, with one order and amount within 7
      days, is here once.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: order_id
        description: "{{ doc('order_id') }}"
      - name: refund_number
        description: "{{ doc('refund_number') }}"
      - name: refund_date
        description: "{{ doc('refund_date') }}"
      - name: amount
        description: What was paid back, in the order's currency and with tax. Negative where that money came back.
      - name: stated_by
        description: "{{ doc('stated_by') }}"
      - name: listed_in
        description: "{{ doc('listed_in') }}"
