seeds:
  - name: transfer_words
    description: >
      One row per word that tells what the number after it is, in the text of a bank transfer. They are model-labelled.
    config:
      column_types: {word: varchar(64), meaning: varchar(16)}
    columns:
      - name: word
        description: In upper case.
        data_tests: [unique]
      - name: meaning
        description: >
          `order` for a word for an order or an invoice. `number` for one such as "no", which may stand after that.
