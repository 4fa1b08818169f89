models:
  - name: int_providers__transactions
    description: >
      One row per transaction at PayPal or Stripe, however many files have it. It is known by its id, type, currency and
      amount, since PayPal gives a hold the id of its payment. Rows that move no money, such as authorisations, are left
      out.
    columns:
      - name: row_key
        description: "{{ doc('provider_row_key') }}"
      - name: provider
        description: "{{ doc('provider') }}"
      - name: transaction_id
        description: "{{ doc('provider_transaction_id') }}"
      - name: transaction_date
        description: "{{ doc('provider_transaction_date') }}"
      - name: transaction_type
        description: "{{ doc('provider_transaction_type') }}"
      - name: kind
        description: >
          The kind that `fct_provider_transactions` has. NULL where the row is incomplete, or does not add up.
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
      - name: numbers
        description: "{{ doc('provider_numbers') }}"
      - name: payment_id
        description: A payment's own id, or that of the payment that the row belongs to.
      - name: customer_amount
        description: "{{ doc('provider_customer_amount') }}"
      - name: customer_currency
        description: "{{ doc('provider_customer_currency') }}"
      - name: file_name
        description: "{{ doc('provider_file_name') }}"
      - name: place_in_file
        description: "{{ doc('provider_place_in_file') }}"
      - name: is_in_doubt
        description: "{{ doc('provider_is_in_doubt') }}"

unit_tests:
  - name: files_that_overlap_count_each_transaction_once
    description: >
      A is in two languages, and has a hold and a release. B has two days by two time zones, and D two languages as
      well. C came back.
    model: int_providers__transactions
    given:
      - input: ref('int_providers__rows')
        format: csv
        rows: |
          provider,file_name,transaction_id,transaction_date,transaction_type,kind,currency_code,gross
          paypal,de.csv,A,2025-06-02,Zahlung,payment,EUR,10
          paypal,en.csv,A,2025-06-02,Payment,payment,EUR,10
          paypal,en.csv,A,2025-06-03,Hold,other,EUR,-10
          paypal,en.csv,A,2025-06-09,Release,other,EUR,10
          paypal,en.csv,B,2025-06-10,Payment,payment,EUR,20
          paypal,us.csv,B,2025-06-09,Payment,payment,EUR,20
          paypal,en.csv,C,2025-06-11,Withdrawal,payout,EUR,-30
          paypal,en.csv,C,2025-06-12,Reversal,other,EUR,30
          paypal,de.csv,D,2025-06-14,Rückzahlung,refund,EUR,-5
          paypal,us.csv,D,2025-06-13,Payment Refund,refund,EUR,-5
    expect:
      rows:
        - {row_key: paypal-A-1, kind: payment, gross: 10}
        - {row_key: paypal-A-2, kind: other, gross: -10}
        - {row_key: paypal-A-3, kind: other, gross: 10}
        - {row_key: paypal-B-1, kind: payment, gross: 20}
        - {row_key: paypal-C-1, kind: payout, gross: -30}
        - {row_key: paypal-C-2, kind: payout, gross: 30}
        - {row_key: paypal-D-1, kind: refund, gross: -5}

  - name: a_reversal_that_refers_to_a_sale_or_its_refund_undoes_that_refund
    description: C refers to the payment, and D to the chargeback. E is money back for something that the company bought.
    model: int_providers__transactions
    given:
      - input: ref('int_providers__rows')
        format: csv
        rows: |
          provider,transaction_id,own_id,refers_to,kind,gross,is_money_back
          paypal,A,A,A,payment,10,false
          paypal,B,B,A,refund,-10,false
          paypal,C,C,A,other,4,true
          paypal,D,D,B,refund,6,true
          paypal,E,E,Z,other,7,true
    expect:
      rows:
        - {transaction_id: A, kind: payment, payment_id: A}
        - {transaction_id: B, kind: refund, payment_id: A}
        - {transaction_id: C, kind: refund, payment_id: A}
        - {transaction_id: D, kind: refund, payment_id: A}
        - {transaction_id: E, kind: other, payment_id: Z}
