models:
  - name: unmatched_money
    description: One row per credit at the bank, or payment at a provider, that is no order's and no payout.
    config:
      group: payments
      contract: {enforced: "{{ (target.type == 'duckdb') | as_bool }}"}
      meta: {typed_by_source: [amount]}
    data_tests:
      - unique_combination:
          arguments: {columns: [transaction_key, remittance_number]}
    columns:
      - name: source
        data_type: varchar
        description: "{{ doc('money_source') }}"
      - name: transaction_date
        data_type: date
        description: Its day.
      - name: currency_code
        data_type: varchar
        description: "{{ doc('money_currency') }}"
      - name: amount
        data_type: decimal(18,4)
        description: What came in, before any fee.
      - name: description
        data_type: varchar
        description: The payer and the text at the bank. At a provider its type, its id and the numbers that it has.
      - name: likely_orders
        data_type: varchar
        description: >
          Up to five orders that its text names, or that lack just its amount. With several shops, each follows its
          shop's name.
      - name: transaction_key
        data_type: varchar
        description: "{{ doc('money_transaction_key') }}"
      - name: remittance_number
        data_type: bigint
        description: "{{ doc('bank_remittance_number') }}"
