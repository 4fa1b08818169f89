models:
  - name: int_payments__phrases
    description: >
      One row per word of such a payment's text that ends in a digit, alone and with each count of words before it.
    columns:
      - name: transaction_key
        description: "{{ doc('bank_transaction_key') }}"
      - name: remittance_number
        description: "{{ doc('bank_remittance_number') }}"
      - name: first_word
        description: "{{ doc('payments_first_word') }}"
      - name: last_word
        description: "{{ doc('payments_last_word') }}"
      - name: follows_an_order_word
        description: "{{ doc('payments_follows_an_order_word') }}"
      - name: is_beside_a_month
        description: "{{ doc('payments_is_beside_a_month') }}"
      - name: phrase
        description: The words in upper case, parted by commas.

unit_tests:
  - name: a_number_inside_a_longer_one_is_no_word
    model: int_payments__phrases
    given:
      - input: ref('int_payments__incoming')
        rows:
          - {transaction_key: a, remittance_text: "#1003."}
          - {transaction_key: b, remittance_text: Rück_Nr.1003}
          - {transaction_key: c, remittance_text: 1.6.2025}
          - {transaction_key: d, remittance_text: "1003,50"}
          - {transaction_key: e, remittance_text: "1003,1004"}
          - {transaction_key: f, remittance_text: ä1003}
          - {transaction_key: g}
      - {input: ref('transfer_words'), rows: []}
    expect:
      rows:
        - {transaction_key: a, phrase: "1003"}
        - {transaction_key: b, phrase: "1003"}
        - {transaction_key: b, phrase: "NR,1003"}
        - {transaction_key: b, phrase: "RÜCK,NR,1003"}
        - {transaction_key: c, phrase: "1_6_2025"}
        - {transaction_key: d, phrase: "1003_50"}
        - {transaction_key: e, phrase: "1003"}
        - {transaction_key: e, phrase: "1004"}
        - {transaction_key: e, phrase: "1003,1004"}
        - {transaction_key: f, phrase: Ä1003}
