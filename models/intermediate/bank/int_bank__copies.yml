models:
  - name: int_bank__copies
    description: >
      One row per entry of a statement that balances, with whether another export seems to have it. Two entries of one
      account, day and amount are the same if both exports start that day at one balance, or the balance before the
      entry is the same in both. The export with the most entries on a day gives that day's texts. So two payments that
      agree in day, amount, balance and text, each in a file of its own, are taken for one.
    columns:
      - name: entry_key
        description: "{{ doc('bank_entry_key') }}"
      - name: statement_key
        description: "{{ doc('bank_statement_key') }}"
      - name: account_id
        description: "{{ doc('bank_account_id') }}"
      - name: export_id
        description: "{{ doc('bank_export_id') }}"
      - name: entry_day
        description: "{{ doc('bank_entry_day') }}"
      - name: value_date
        description: "{{ doc('bank_value_date') }}"
      - name: amount
        description: "{{ doc('bank_amount') }}"
      - name: full_description
        description: "{{ doc('bank_full_description') }}"
      - name: dedup_description
        description: The full description where it is needed to tell entries apart. Otherwise empty.
      - name: is_balance_ambiguous
        description: Whether one balance can stand for two moments of its day, and no export is sure to have all of it.
      - name: is_matched_by_balance
        description: Whether an export that goes first has an entry of that day, amount and balance.
      - name: looks_like_a_copy
        description: Whether that entry also has the same `dedup_description`.

unit_tests:
  - name: the_balance_tells_a_copy_from_an_equal_payment
    description: Export 2 starts with the second payment of export 1, and has a third.
    model: int_bank__copies
    given:
      - input: ref('int_bank__entries')
        format: csv
        rows: |
          entry_key,account_id,export_id,entry_order,entry_day,day_opening_balance,balance_before,amount
          first,1,1,1,2025-06-02,100,100,-10
          second,1,1,2,2025-06-02,100,90,-10
          second again,1,2,3,2025-06-02,90,90,-10
          third,1,2,4,2025-06-02,90,80,-10
          another account's,2,3,5,2025-06-02,100,100,-10
      - input: ref('int_bank__repeated_balance_days')
        rows: []
    expect:
      rows:
        - {entry_key: first, looks_like_a_copy: false}
        - {entry_key: second, looks_like_a_copy: false}
        - {entry_key: second again, looks_like_a_copy: true}
        - {entry_key: third, looks_like_a_copy: false}
        - {entry_key: another account's, looks_like_a_copy: false}

  - name: the_fuller_export_of_a_day_counts_in_any_order
    model: int_bank__copies
    given:
      - input: ref('int_bank__entries')
        format: csv
        rows: |
          entry_key,account_id,export_id,entry_order,entry_day,day_opening_balance,balance_before,amount
          rent at noon,1,1,1,2025-06-02,100,100,-10
          sale,1,2,2,2025-06-02,100,100,40
          rent,1,2,3,2025-06-02,100,140,-10
      - input: ref('int_bank__repeated_balance_days')
        rows: []
    expect:
      rows:
        - {entry_key: rent at noon, looks_like_a_copy: true}
        - {entry_key: sale, looks_like_a_copy: false}
        - {entry_key: rent, looks_like_a_copy: false}
