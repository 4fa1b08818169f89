models:
  - name: fct_unconfirmed_orders
    description: One row per checkout that was never confirmed. It is at status 0, or was voided with no other history.
    data_tests:
      - starloom.unique_combination:
          arguments: {columns: [shop, order_id]}
    columns:
      - name: order_id
        description: "{{ doc('order_id') }}"
        data_tests: [not_null]
      - name: store_id
        description: "{{ doc('store_id') }}"
      - name: customer_key
        description: "{{ doc('customer_key') }}"
      - name: ordered_at
        description: "{{ doc('ordered_at') }}"
      - name: currency_code
        description: "{{ doc('currency_code') }}"
      - name: total_stored
        description: "{{ doc('total_stored') }}"
      - name: total_charged
        description: "{{ doc('total_charged') }}"
      - name: eur_rate
        description: "{{ doc('eur_rate') }}"
      - name: eur_rate_date
        description: "{{ doc('eur_rate_date') }}"
      - name: eur_rate_origin
        description: "{{ doc('eur_rate_origin') }}"
      - name: total_eur
        description: "{{ doc('total_eur') }}"
      - name: total
        description: "{{ doc('total') }}"
      - name: shop
        description: "{{ doc('shop') }}"
