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
      - name: is_in_doubt
        description: "{{ doc('provider_is_in_doubt') }}"

unit_tests:
  - name: a_denied_row_is_in_doubt_unless_the_file_shows_what_it_did
    model: stg_paypal__transactions
    given:
      - input: source('paypal', 'transactions')
        format: csv
        rows: |
          transaction_id,status,net,balance_impact
          A,Completed,10,
          B,Denied,10,
          C,Denied,-10,Debit
    expect:
      rows:
        - {transaction_id: A, is_in_doubt: false}
        - {transaction_id: B, is_in_doubt: true}
        - {transaction_id: C, is_in_doubt: false}
