unit_tests:
  - name: the_difference_between_two_days_rates_is_exchange
    description: 125 dollars were sold at 100 euros. They come in at 1.00 a euro, and their payout arrives at 1.20.
    model: int_journal__money
    given:
      - input: ref('int_journal__movements')
        format: csv
        rows: |
          source,transaction_key,entry_date,currency_code,gross,net,other_account
          paypal,payment,2025-06-02,USD,125,120,unmatched
          paypal,payout,2025-06-02,USD,-120,-120,in_transit
          bank,arrival,2025-06-04,USD,120,120,in_transit
          paypal,failed,2025-06-02,USD,-60,-60,in_transit
          paypal,back,2025-06-04,USD,60,60,in_transit
          stripe,absurd,2025-06-04,XXX,99999999999,99999999999,unmatched
          bank,rent,2025-06-04,EUR,-500,-500,unmatched
      - input: ref('stg_journal_settings__accounts')
        rows: [{account: bank, reporting_currency: EUR}, {account: paypal, reporting_currency: EUR}]
      - input: ref('int_journal__rates')
        rows:
          - {currency_code: USD, entry_date: 2025-06-02, multiplier: 1, divisor: 1}
          - {currency_code: USD, entry_date: 2025-06-04, multiplier: 1, divisor: 1.2}
          - {currency_code: XXX, entry_date: 2025-06-04, multiplier: 99999999, divisor: 1}
      - input: ref('int_payments__order_money')
        rows: [{shop: de, order_id: 1, source: paypal, transaction_key: payment, amount: 125}]
      - input: ref('fct_sales_ledger')
        rows: [{shop: de, order_id: 1, entry_number: 1, amount_due_charged: 125, amount_due: 100}]
      - input: ref('fct_payouts')
        rows: [{row_key: payout, transaction_key: arrival}, {row_key: failed, return_key: back}]
    expect:
      rows:
        - {transaction_key: payment, money: 120, fees: 5, customers: -100, other: 0, exchange: -25}
        - {transaction_key: payout, money: -120, fees: 0, customers: 0, other: 120, exchange: 0}
        - {transaction_key: arrival, money: 100, fees: 0, customers: 0, other: -120, exchange: 20}
        - {transaction_key: failed, money: -60, fees: 0, customers: 0, other: 60, exchange: 0}
        - {transaction_key: back, money: 50, fees: 0, customers: 0, other: -60, exchange: 10}
        - {transaction_key: absurd, money: null, fees: null, customers: null, other: null, exchange: null}
        - {transaction_key: rent, money: -500, fees: 0, customers: 0, other: 500, exchange: 0}
