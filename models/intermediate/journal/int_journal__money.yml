models:
  - name: int_journal__money
    description: >
      One row per transaction at the bank or at a provider, with its lines of the journal. These are in the reporting
      currency, with debits positive, and add up to 0.
    columns:
      - name: source
        description: "{{ doc('money_source') }}"
      - name: transaction_key
        description: "{{ doc('money_transaction_key') }}"
      - name: entry_date
        description: "{{ doc('journal_entry_date') }}"
      - name: currency_code
        description: "{{ doc('money_currency') }}"
      - name: net
        description: What the balance moves by, in its own currency.
      - name: money
        description: The same for the account of its source. NULL where there is no rate.
      - name: fees
        description: Its line in `fees`.
      - name: customers
        description: Its line in `customers`.
      - name: other_account
        description: The account that takes what is for no order.
      - name: other
        description: Its line in that account.
      - name: exchange
        description: Its line in `exchange`.
