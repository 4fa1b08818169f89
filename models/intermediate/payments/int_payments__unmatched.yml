models:
  - name: int_payments__unmatched
    description: One row per credit at the bank, or payment at a provider, that is no order's and no payout.
    columns:
      - name: source
        description: "{{ doc('money_source') }}"
      - name: transaction_key
        description: "{{ doc('money_transaction_key') }}"
      - name: remittance_number
        description: "{{ doc('bank_remittance_number') }}"
      - name: transaction_date
        description: Its day.
      - name: currency_code
        description: "{{ doc('money_currency') }}"
      - name: amount
        description: What came in, before any fee.
      - name: description
        description: The payer and the text at the bank. At a provider its type, its id and the numbers that it has.
