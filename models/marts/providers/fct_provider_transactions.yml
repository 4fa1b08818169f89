models:
  - name: fct_provider_transactions
    description: One row per transaction at PayPal or Stripe, with its order if it has one.
    config:
      group: providers
      contract: {enforced: "{{ (target.type == 'duckdb') | as_bool }}"}
    columns:
      - name: provider
        data_type: varchar
        description: "{{ doc('provider') }}"
      - name: transaction_id
        data_type: varchar
        description: "{{ doc('provider_transaction_id') }}"
      - name: transaction_date
        data_type: date
        description: "{{ doc('provider_transaction_date') }}"
      - name: kind
        data_type: varchar
        description: "{{ doc('provider_kind') }}"
      - name: transaction_type
        data_type: varchar
        description: "{{ doc('provider_transaction_type') }}"
      - name: currency_code
        data_type: varchar
        description: "{{ doc('provider_currency') }}"
      - name: gross
        data_type: decimal(18,4)
        description: "{{ doc('provider_gross') }}"
      - name: fee
        data_type: decimal(18,4)
        description: "{{ doc('provider_fee') }}"
      - name: net
        data_type: decimal(18,4)
        description: "{{ doc('provider_net') }}"
      - name: shop
        data_type: varchar
        description: "{{ doc('shop') }}"
      - name: order_id
        data_type: bigint
        description: "{{ doc('order_id') }}"
      - name: matched_by
        data_type: varchar
        description: "{{ doc('provider_matched_by') }}"
      - name: row_key
        data_type: varchar
        description: "{{ doc('provider_row_key') }}"
        data_tests: [unique]
