models:
  - name: fct_payouts
    description: One row per payout from PayPal or Stripe, with the bank entry in which it arrived.
    columns:
      - name: provider
        description: "{{ doc('provider') }}"
      - name: transaction_id
        description: "{{ doc('provider_transaction_id') }}"
      - name: payout_date
        description: The day on which the provider sent it.
      - name: currency_code
        description: "{{ doc('provider_currency') }}"
      - name: amount
        description: What was sent, after any fee. Positive.
      - name: transaction_key
        description: The entry of `fct_bank_transactions` in which it arrived. NULL where none is known.
      - name: arrived_on
        description: That entry's day.
      - name: payout_status
        description: >
          `arrived`, `returned` to the provider, `missing` from statements that reach a week past it, or else `sent`.
      - name: row_key
        description: "{{ doc('provider_row_key') }}"
        data_tests: [unique]
