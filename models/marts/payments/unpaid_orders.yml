models:
  - name: unpaid_orders
    description: >
      One row per order that is revenue, is to be paid by bank transfer, PayPal or Stripe, and is not paid in full.
      Orders from before the first statement, or of a day that the provider's files lack, are left out.
    data_tests:
      - unique_combination:
          arguments: {columns: [shop, order_id]}
    columns:
      - name: order_id
        description: "{{ doc('order_id') }}"
      - name: ordered_at
        description: "{{ doc('ordered_at') }}"
      - name: invoice_number
        description: "{{ doc('invoice_number') }}"
      - name: order_status
        description: "{{ doc('order_status') }}"
      - name: currency_code
        description: "{{ doc('currency_code') }}"
      - name: amount_due
        description: "{{ doc('payments_amount_due') }}"
      - name: amount_paid
        description: What has come in for it, in the order's currency.
      - name: amount_open
        description: What is still to be paid, in the order's currency.
      - name: reporting_currency
        description: "{{ doc('reporting_currency') }}"
      - name: total_open
        description: The same in the reporting currency, at the order's rate. NULL where it has none.
      - name: days_open
        description: The days from the order to `statements_until`. 0 for an order after that day.
      - name: statements_until
        description: >
          The last day that the statements, or the provider's files, cover. Nothing is known of later payments.
      - name: has_account_in_currency
        description: >
          False for a transfer where no statement is in the order's currency, so that no payment can be matched.
      - name: paid_by
        description: "Where its money should come in: `bank`, `paypal` or `stripe`."
      - name: shop
        description: "{{ doc('shop') }}"
