seeds:
  - name: stock_order_statuses
    description: >
      One row per order status that OpenCart installs, with its class. Its names, and status 5 as complete,
      apply only where the shop's own tables do not say.
    config:
      column_types: {order_status_id: bigint}
    columns:
      - name: order_status_id
        data_tests: [unique, not_null]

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
          A status class; `reinstated` for a cancellation that was taken back; or `unclear` for a word such as "not",
          after which a name settles nothing.
      - name: language_code
        description: Its language, or the first of those that share it.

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
