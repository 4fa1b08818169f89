models:
  - name: int_journal__movements
    description: One row per transaction at the bank or at a provider.
    columns:
      - name: source
        description: "{{ doc('money_source') }}"
      - name: transaction_key
        description: "{{ doc('money_transaction_key') }}"
      - name: entry_date
        description: "{{ doc('journal_entry_date') }}"
      - name: currency_code
        description: "{{ doc('money_currency') }}"
      - name: gross
        description: "{{ doc('provider_gross') }}"
      - name: net
        description: What the balance moves by.
      - name: other_account
        description: The account that takes what is for no order.
