models:
  - name: int_providers__rows
    description: One row per row of a file of PayPal or Stripe, with its kind.
    columns:
      - name: provider
        description: "{{ doc('provider') }}"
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
      - name: numbers
        description: "{{ doc('provider_numbers') }}"
      - name: balance
        description: "{{ doc('provider_balance') }}"
      - name: is_in_doubt
        description: "{{ doc('provider_is_in_doubt') }}"
      - name: own_id
        description: The id by which a refund would refer to it.
      - name: refers_to
        description: "{{ doc('provider_refers_to') }}"
      - name: customer_amount
        description: "{{ doc('provider_customer_amount') }}"
      - name: customer_currency
        description: "{{ doc('provider_customer_currency') }}"
      - name: kind
        description: >
          The kind that `fct_provider_transactions` has. NULL where the row is incomplete, in doubt, or does not add up.
      - name: is_money_back
        description: Whether it is a credit that is called a refund or a reversal, which can also be of a purchase.

unit_tests:
  - name: the_first_pattern_that_fits_and_the_sign_give_the_kind
    model: int_providers__rows
    given:
      - input: ref('provider_types')
        format: csv
        rows: |
          provider,step,pattern,kind_of_credit,kind_of_debit
          paypal,1,%hold%,other,other
          paypal,2,%authorization%,memo,memo
          paypal,3,%payment%,payment,other
      - input: ref('stg_paypal__transactions')
        format: csv
        rows: |
          transaction_id,transaction_date,currency_code,transaction_type,gross,fee,net
          sale,2025-06-02,EUR,Website Payment,10,-1,9
          purchase,2025-06-02,EUR,Website Payment,-10,0,-10
          release,2025-06-02,EUR,Cancellation of Payment Hold,10,0,10
          no money,2025-06-02,EUR,General Authorization,10,0,10
          unknown,2025-06-02,EUR,Bonus,10,0,10
          wrong sum,2025-06-02,EUR,Website Payment,10,-1,8
      - {input: ref('stg_stripe__transactions'), rows: []}
    expect:
      rows:
        - {transaction_id: sale, kind: payment}
        - {transaction_id: purchase, kind: other}
        - {transaction_id: release, kind: other}
        - {transaction_id: unknown, kind: other}
        - {transaction_id: wrong sum, kind: null}
