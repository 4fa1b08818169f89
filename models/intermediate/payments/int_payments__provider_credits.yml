models:
  - name: int_payments__provider_credits
    description: One row per credit at the bank whose payer or text names PayPal or Stripe.
    columns:
      - name: transaction_key
        description: "{{ doc('bank_transaction_key') }}"
      - name: provider
        description: "{{ doc('provider') }}"
      - name: booking_date
        description: "{{ doc('bank_booking_date') }}"
      - name: currency_code
        description: "{{ doc('bank_currency') }}"
      - name: amount
        description: "{{ doc('payments_transfer_amount') }}"
