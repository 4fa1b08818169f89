models:
  - name: int_bank__statements
    description: One row per statement, with whether its entries lead from its opening to its closing balance.

unit_tests:
  - name: a_statement_must_balance_to_the_cent
    model: int_bank__statements
    given:
      - input: ref('stg_bank__statements')
        rows:
          - {statement_key: sound, opening_balance: 10, closing_balance: 7.5}
          - {statement_key: a cent off, opening_balance: 10, closing_balance: 7.51}
          - {statement_key: empty, opening_balance: 10, closing_balance: 10}
          - {statement_key: cut short, opening_balance: 10}
      - input: ref('stg_bank__transactions')
        rows: [{statement_key: sound, amount: -2.5}, {statement_key: a cent off, amount: -2.5}]
    expect:
      rows:
        - {statement_key: sound, balances: true}
        - {statement_key: a cent off, balances: false}
        - {statement_key: empty, balances: true}
        - {statement_key: cut short, balances: false}
