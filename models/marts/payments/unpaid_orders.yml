models:
  - name: unpaid_orders
    description: >
      One row per order that is revenue, is to be paid by bank transfer, PayPal or Stripe, and is not paid in full.
      Orders from before the first statement, or of a day that the provider's files lack, are left out.
    config:
      group: payments
      contract: {enforced: "{{ (target.type == 'duckdb') | as_bool }}"}
    data_tests:
      - unique_combination:
          arguments: {columns: [shop, order_id]}
    columns:
      - name: order_id
        data_type: bigint
        description: "{{ doc('order_id') }}"
      - name: ordered_at
        data_type: timestamp
        description: "{{ doc('ordered_at') }}"
      - name: invoice_number
        data_type: varchar
        description: "{{ doc('invoice_number') }}"
      - name: order_status
        data_type: varchar
        description: "{{ doc('order_status') }}"
      - name: currency_code
        data_type: varchar
        description: "{{ doc('currency_code') }}"
      - name: amount_due
        data_type: decimal(28,4)
        description: What the invoice asks for, less any refund for which no money went back. In the order's currency.
      - name: amount_paid
        data_type: decimal(28,4)
        description: What has come in for it, in the order's currency.
      - name: amount_open
        data_type: decimal(29,4)
        description: What is still to be paid, in the order's currency.
      - name: reporting_currency
        data_type: varchar
        description: "{{ doc('reporting_currency') }}"
      - name: total_open
        data_type: decimal(24,4)
        description: The same in the reporting currency, as the ledger converted and rounded the sale. NULL where it has no rate.
      - name: days_open
        data_type: bigint
        description: The days from the order to `statements_until`. 0 for an order after that day.
      - name: statements_until
        data_type: date
        description: >
          The last day that the statements, or the provider's files, cover. Nothing is known of later payments.
      - name: has_account_in_currency
        data_type: boolean
        description: >
          False for a transfer where no statement is in the order's currency, so that no payment can be matched.
      - name: paid_by
        data_type: varchar
        description: "Where its money should come in: `bank`, `paypal` or `stripe`."
      - name: shop
        data_type: varchar
        description: "{{ doc('shop') }}"
