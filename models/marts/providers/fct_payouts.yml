models:
  - name: fct_payouts
    description: One row per payout from PayPal or Stripe, with the bank entry in which it arrived.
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
      - name: payout_date
        data_type: date
        description: The day on which the provider sent it.
      - name: currency_code
        data_type: varchar
        description: "{{ doc('provider_currency') }}"
      - name: amount
        data_type: decimal(18,4)
        description: What was sent, after any fee. Positive.
      - name: transaction_key
        data_type: varchar
        description: The entry of `fct_bank_transactions` in which it arrived. NULL where none is known.
      - name: arrived_on
        data_type: date
        description: That entry's day.
      - name: payout_status
        data_type: varchar
        description: >
          `arrived`, `returned` to the provider, `missing` from statements that reach a week past it, or else `sent`.
      - name: row_key
        data_type: varchar
        description: "{{ doc('provider_row_key') }}"
        data_tests: [unique]
      - name: return_key
        data_type: varchar
        description: The `row_key` of the transaction in which it came back, if it did.
