models:
  - name: stg_paypal__transactions
    description: One row per row of a download that moves money.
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
      - name: balance
        description: "{{ doc('provider_balance') }}"
      - name: refers_to
        description: "{{ doc('provider_refers_to') }}"
      - name: numbers
        description: "{{ doc('provider_numbers') }}"
