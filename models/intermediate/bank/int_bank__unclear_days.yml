models:
  - name: int_bank__unclear_days
    description: >
      One row per account and day on which neither balances nor texts tell whether the exports overlap or follow each
      other. The likelier reading counts until an export runs through that day.
    columns:
      - name: account_id
        description: "{{ doc('bank_account_id') }}"
      - name: entry_day
        description: "{{ doc('bank_entry_day') }}"
      - name: statement_key
        description: One of the statements that have the day.

unit_tests:
  - name: only_a_text_of_its_own_proves_a_copy
    description: On each day, export 1 has a payment and its refund, and so has export 2.
    model: int_bank__unclear_days
    given:
      - input: ref('int_bank__copies')
        format: csv
        rows: |
          entry_day,export_id,amount,dedup_description,is_balance_ambiguous,is_matched_by_balance,looks_like_a_copy
          2025-06-01,1,10,order 7,true,false,false
          2025-06-01,1,-10,refund 7,true,false,false
          2025-06-01,2,10,order 7,true,true,true
          2025-06-01,2,-10,refund 7,true,true,true
          2025-06-02,1,10,card,true,false,false
          2025-06-02,1,-10,card,true,false,false
          2025-06-02,2,10,card,true,true,true
          2025-06-02,2,-10,card,true,true,true
          2025-06-03,1,10,order 8,true,false,false
          2025-06-03,1,-10,refund 8,true,false,false
          2025-06-03,2,10,order 9,true,true,false
          2025-06-03,2,-10,refund 9,true,true,false
      - input: ref('int_bank__consecutive_statements')
        rows: []
    expect:
      rows: [{entry_day: 2025-06-02}, {entry_day: 2025-06-03}]
