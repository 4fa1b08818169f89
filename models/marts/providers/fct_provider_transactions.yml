models:
  - name: fct_provider_transactions
    description: One row per transaction at PayPal or Stripe, with its order if it has one.
    columns:
      - name: provider
        description: "{{ doc('provider') }}"
      - name: transaction_id
        description: "{{ doc('provider_transaction_id') }}"
      - name: transaction_date
        description: "{{ doc('provider_transaction_date') }}"
      - name: kind
        description: "{{ doc('provider_kind') }}"
      - name: transaction_type
        description: "{{ doc('provider_transaction_type') }}"
      - name: currency_code
        description: "{{ doc('provider_currency') }}"
      - name: gross
        description: "{{ doc('provider_gross') }}"
      - name: fee
        description: "{{ doc('provider_fee') }}"
      - name: net
        description: "{{ doc('provider_net') }}"
      - name: shop
        description: "{{ doc('shop') }}"
      - name: order_id
        description: "{{ doc('order_id') }}"
      - name: matched_by
        description: "{{ doc('provider_matched_by') }}"
      - name: row_key
        description: "{{ doc('provider_row_key') }}"
        data_tests: [unique]
