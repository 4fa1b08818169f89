models:
  - name: fct_unconfirmed_orders
    description: One row per checkout that was never confirmed. It is at status 0, or was voided with no other history.
    config:
      group: shop
      contract: {enforced: "{{ (target.type == 'duckdb') | as_bool }}"}
    data_tests:
      - starloom.unique_combination:
          arguments: {columns: [shop, order_id]}
    columns:
      - name: order_id
        data_type: bigint
        description: "{{ doc('order_id') }}"
        data_tests: [not_null]
      - name: store_id
        data_type: bigint
        description: "{{ doc('store_id') }}"
      - name: customer_key
        data_type: varchar
        description: "{{ doc('customer_key') }}"
      - name: ordered_at
        data_type: timestamp
        description: "{{ doc('ordered_at') }}"
      - name: currency_code
        data_type: varchar
        description: "{{ doc('currency_code') }}"
      - name: total_stored
        data_type: decimal(18,4)
        description: "{{ doc('total_stored') }}"
      - name: total_charged
        data_type: decimal(34,12)
        description: "{{ doc('total_charged') }}"
      - name: eur_rate
        data_type: decimal(28,8)
        description: "{{ doc('eur_rate') }}"
      - name: eur_rate_date
        data_type: date
        description: "{{ doc('eur_rate_date') }}"
      - name: eur_rate_origin
        data_type: varchar
        description: "{{ doc('eur_rate_origin') }}"
      - name: total_eur
        data_type: decimal(24,4)
        description: "{{ doc('total_eur') }}"
      - name: total
        data_type: decimal(24,4)
        description: "{{ doc('total') }}"
      - name: shop
        data_type: varchar
        description: "{{ doc('shop') }}"
