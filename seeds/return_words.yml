seeds:
  - name: return_words
    description: >
      One row per word or phrase that tells what a return's status or action means, besides those of
      `order_status_words`. The meanings are model-labelled. A word must stand alone in the name, and * is any text.
    config:
      column_types: {word: varchar(64), meaning: varchar(16), language_code: varchar(2)}
    columns:
      - name: word
        description: In lower case.
      - name: meaning
        description: "`waiting`, `replacement`, `refund` for money or store credit, or `complete`."
      - name: language_code
        description: Its language, or the first of those that share it.
