models:
  - name: fct_bank_transactions
    description: One row per entry of a statement that balances.
    columns:
      - name: transaction_key
        description: The statement's key and the entry's place in it.
        data_tests: [unique, not_null]
      - name: statement_key
        description: The statement, in `fct_bank_statements`.
        data_tests:
          - relationships:
              arguments: {to: ref('fct_bank_statements'), field: statement_key}
      - name: account
        description: As the bank writes it.
      - name: value_date
        description: The day from which it counts for interest.
      - name: amount
        description: Debits are negative.
      - name: description
        description: The other party and the purpose, as far as the bank gives them.
      - name: currency
        description: The account's currency.

unit_tests:
  - name: entries_of_an_unbalanced_statement_stay_out
    model: fct_bank_transactions
    given:
      - input: ref('stg_bank__transactions')
        rows: [{transaction_key: a-1, statement_key: a}, {transaction_key: b-1, statement_key: b}]
      - input: ref('fct_bank_statements')
        rows: [{statement_key: a, account: "001"}]
    expect:
      rows: [{transaction_key: a-1, account: "001"}]
