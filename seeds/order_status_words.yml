seeds:
  - name: order_status_words
    description: >
      One row per word or phrase that tells what a status means. The meanings are model-labelled. A word must stand
      alone in the name, and * is any text.
    config:
      column_types: {word: varchar(64), meaning: varchar(16), language_code: varchar(2)}
    columns:
      - name: word
        description: In lower case.
        data_tests: [unique]
      - name: meaning
        description: >
          A status class; `reinstated` for a cancellation that was taken back; `unclear` for a word such as "not",
          after which a name settles nothing; `partial`, which does the same unless it goes with a refund; or
          `without`, which does the same unless it gives the reason of a cancellation.
      - name: language_code
        description: Its language, or the first of those that share it.
