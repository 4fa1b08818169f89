models:
  - name: int_bank__transactions
    description: "One row per transaction: an entry that is no copy, under a key that lasts."
    columns:
      - name: transaction_key
        description: "{{ doc('bank_transaction_key') }}"
      - name: entry_key
        description: "{{ doc('bank_entry_key') }}"
        data_tests: [unique]
      - name: statement_key
        description: "{{ doc('bank_counted_statement_key') }}"
      - name: account
        description: "{{ doc('bank_account') }}"
      - name: value_date
        description: "{{ doc('bank_value_date') }}"
      - name: amount
        description: "{{ doc('bank_amount') }}"
      - name: description
        description: "{{ doc('bank_description') }}"
      - name: currency
        description: "{{ doc('bank_currency') }}"
      - name: booking_date
        description: "{{ doc('bank_booking_date') }}"
      - name: reference
        description: "{{ doc('bank_reference') }}"
      - name: counterparty_name
        description: "{{ doc('bank_counterparty_name') }}"
      - name: counterparty_account
        description: "{{ doc('bank_counterparty_account') }}"
      - name: is_reversal
        description: "{{ doc('bank_is_reversal') }}"

unit_tests:
  - name: an_entry_keeps_its_key_when_a_wider_export_takes_over
    description: The export "old" was loaded first. It has the second of two equal payments.
    model: int_bank__transactions
    given:
      - input: ref('int_bank__copies')
        format: csv
        rows: |
          entry_key,account_id,value_date,amount,full_description,looks_like_a_copy
          old-1,1,2025-06-02,-5,diesel,true
          new-1,1,2025-06-02,-5,petrol,false
          new-2,1,2025-06-02,-5,diesel,false
      - input: ref('int_bank__keys')
        format: csv
        rows: |
          transaction_key,account_id,value_date,amount,key_number
          old-1,1,2025-06-02,-5,1
          new-1,1,2025-06-02,-5,2
          new-2,1,2025-06-02,-5,3
      - input: ref('stg_bank__transactions')
        rows:
          - {transaction_key: new-1, statement_key: new, description: petrol}
          - {transaction_key: new-2, statement_key: new, description: diesel}
      - {input: ref('int_bank__statements'), rows: [{statement_key: new}]}
      - {input: ref('int_bank__consecutive_statements'), rows: []}
    expect:
      rows: [{transaction_key: old-1, description: diesel}, {transaction_key: new-1, description: petrol}]
