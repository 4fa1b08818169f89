models:
  - name: int_bank__continuity
    description: One row per statement, with whether it opens at a balance that the statements before it reach.
    columns:
      - name: statement_key
        description: "{{ doc('bank_statement_key') }}"
      - name: run_number
        description: The account's statements with no gap between them share a number.
      - name: starts_a_run
        description: Whether no other statement reaches its opening balance.
      - name: follows_a_gap
        description: The same, but not for the account's first statement.
      - name: previous_ends_on
        description: The last day on which a statement of the account ends before this one starts.

unit_tests:
  - name: a_balance_that_the_account_had_earlier_closes_no_gap
    model: int_bank__continuity
    given:
      - input: ref('int_bank__statements')
        format: csv
        rows: |
          statement_key,account_id,starts_on,ends_on,opening_balance,closing_balance
          January,1,2025-01-01,2025-01-31,100,90
          February,1,2025-02-01,2025-02-28,90,50
          April,1,2025-04-01,2025-04-30,90,20
          from mid-April,1,2025-04-15,2025-05-15,70,10
          another account's,2,2025-03-01,2025-03-31,50,90
      - input: ref('int_bank__entries')
        rows: [{statement_key: April, balance_before: 90, amount: -20}]
    expect:
      rows:
        - {statement_key: January, follows_a_gap: false}
        - {statement_key: February, follows_a_gap: false}
        - {statement_key: April, follows_a_gap: true}
        - {statement_key: from mid-April, follows_a_gap: false}
        - {statement_key: another account's, follows_a_gap: false}
