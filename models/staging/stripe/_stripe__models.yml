models:
  - name: stg_stripe__transactions
    description: One row per row of an export. The fee is negative, as PayPal's is.
    columns:
      - name: file_name
        description: "{{ doc('provider_file_name') }}"
      - name: place_in_file
        description: "{{ doc('provider_place_in_file') }}"
      - name: transaction_id
        description: "{{ doc('provider_transaction_id') }}"
      - name: transaction_date
        description: "{{ doc('provider_transaction_date') }}"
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
      - name: charge_id
        description: The id of the charge that it is, or that it gives back.
      - name: numbers
        description: "{{ doc('provider_numbers') }}"
      - name: customer_amount
        description: "{{ doc('provider_customer_amount') }}"
      - name: customer_currency
        description: "{{ doc('provider_customer_currency') }}"

unit_tests:
  - name: an_adjustment_for_a_charge_is_a_dispute
    model: stg_stripe__transactions
    given:
      - input: source('stripe', 'transactions')
        rows:
          - {transaction_type: adjustment, source_id: du_1, description: ch_1, fee: 15}
          - {transaction_type: adjustment, source_id: adj_1, fee: 0}
    expect:
      rows:
        - {transaction_type: dispute, charge_id: ch_1, fee: -15}
        - {transaction_type: adjustment, charge_id: adj_1, fee: 0}
