unit_tests:
  - name: payouts_of_one_amount_arrive_in_order
    description: >
      The payout of the 10th never arrives, and the credit of the 1st is of no payout here. Of two payouts of 300, the
      second comes back under its own id.
    model: fct_payouts
    given:
      - input: ref('int_providers__transactions')
        format: csv
        rows: |
          row_key,provider,kind,currency_code,transaction_date,gross,transaction_id
          before the statements,paypal,payout,EUR,2025-05-02,-100,A
          a,paypal,payout,EUR,2025-06-02,-100,B
          b,paypal,payout,EUR,2025-06-03,-100,C
          lost,paypal,payout,EUR,2025-06-10,-100,D
          c,paypal,payout,EUR,2025-06-17,-100,E
          failed,stripe,payout,EUR,2025-06-17,-100,F
          back,stripe,payout,EUR,2025-06-19,100,G
          on its way,stripe,payout,EUR,2025-06-29,-70,H
          first,paypal,payout,EUR,2025-06-12,-300,W1
          second,paypal,payout,EUR,2025-06-13,-300,W2
          second back,paypal,payout,EUR,2025-06-14,300,W2
      - input: ref('int_payments__provider_credits')
        format: csv
        rows: |
          transaction_key,provider,currency_code,booking_date,amount
          1st,paypal,EUR,2025-06-01,100
          4th,paypal,EUR,2025-06-04,100
          5th,paypal,EUR,2025-06-05,100
          15th,paypal,EUR,2025-06-15,300
          19th,paypal,EUR,2025-06-19,100
      - input: ref('int_bank__statement_runs')
        rows: [{currency: EUR, starts_on: 2025-06-01, ends_on: 2025-06-30}]
    expect:
      rows:
        - {row_key: before the statements, transaction_key: null, payout_status: sent}
        - {row_key: a, transaction_key: 4th, payout_status: arrived}
        - {row_key: b, transaction_key: 5th, payout_status: arrived}
        - {row_key: lost, transaction_key: null, payout_status: missing}
        - {row_key: c, transaction_key: 19th, payout_status: arrived}
        - {row_key: failed, transaction_key: null, payout_status: returned}
        - {row_key: on its way, transaction_key: null, payout_status: sent}
        - {row_key: first, transaction_key: 15th, payout_status: arrived}
        - {row_key: second, transaction_key: null, payout_status: returned}
