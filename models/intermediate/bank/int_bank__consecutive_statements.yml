models:
  - name: int_bank__consecutive_statements
    description: >
      One row per statement whose entries all count, though some of its days have entries that look like copies. The
      balances show that the statements of those days follow each other, with no overlap.
    columns:
      - name: statement_key
        description: "{{ doc('bank_statement_key') }}"

unit_tests:
  - name: the_next_balance_tells_a_new_payment_from_a_copy
    description: Each account has a payment and its refund, and then a statement with the payment alone.
    model: int_bank__consecutive_statements
    given:
      - input: ref('int_bank__statements')
        format: csv
        rows: |
          statement_key,account_id,starts_on,ends_on,opening_balance,closing_balance,is_balanced
          refunded,1,2025-06-02,2025-06-02,0,0,true
          paid again,1,2025-06-02,2025-06-02,0,10,true
          goes on from 10,1,2025-06-03,2025-06-03,10,15,true
          whole day,2,2025-06-02,2025-06-02,0,0,true
          until noon,2,2025-06-02,2025-06-02,0,10,true
          goes on from 0,2,2025-06-03,2025-06-03,0,5,true
      - input: ref('int_bank__copies')
        rows:
          - {statement_key: paid again, amount: 10, is_matched_by_balance: true}
          - {statement_key: until noon, amount: 10, is_matched_by_balance: true}
    expect:
      rows: [{statement_key: refunded}, {statement_key: paid again}]
