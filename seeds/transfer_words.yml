seeds:
  - name: transfer_words
    description: >
      One row per word that tells what the number beside it is, in the text of a bank transfer. The words for an order
      are model-labelled, and the months are those of the Unicode locale data.
    config:
      column_types: {word: varchar(64), meaning: varchar(16)}
    columns:
      - name: word
        description: In upper case.
        data_tests: [unique]
      - name: meaning
        description: "`order` for a word that an order's number follows, or `month`."
