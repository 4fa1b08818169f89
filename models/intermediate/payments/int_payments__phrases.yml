models:
  - name: int_payments__phrases
    description: >
      One row per word of a transfer's text that ends in a digit, alone and with each count of words before it. Only
      whole words count, in any case: ORDER-1003, no.1003 and #1003 name order 1003, while 910035, A1003, 1003.50,
      2025/1003 and 301,302 name none.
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
        description: >
          Whether a word such as "order" stands before its last word, with at most a word such as "no" between.
      - name: phrase
        description: The words in upper case, parted by commas.

unit_tests:
  - name: a_number_inside_a_longer_one_is_no_word
    model: int_payments__phrases
    given:
      - input: ref('int_payments__transfers')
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

  - name: a_word_for_a_number_alone_marks_no_order
    model: int_payments__phrases
    given:
      - input: ref('int_payments__transfers')
        rows: [{transaction_key: a, remittance_text: order no 1}, {transaction_key: b, remittance_text: no 2}]
      - input: ref('transfer_words')
        rows: [{word: ORDER, meaning: order}, {word: "NO", meaning: number}]
    expect:
      rows:
        - {phrase: "1", follows_an_order_word: true}
        - {phrase: "NO,1", follows_an_order_word: true}
        - {phrase: "ORDER,NO,1", follows_an_order_word: true}
        - {phrase: "2", follows_an_order_word: false}
        - {phrase: "NO,2", follows_an_order_word: false}
