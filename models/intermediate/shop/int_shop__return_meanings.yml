models:
  - name: int_shop__return_meanings
    description: >
      One row per status and action that a shop's returns can have, with what it means. Its name in the admin's language
      decides, and its stock id only where it has no name.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: entry
        description: "{{ doc('return_entry') }}"
      - name: name
        description: Its name in the admin's language. NULL for a stock id with no name.
      - name: meaning
        description: >
          `refund`, `replacement`, `complete` with no word of how, `none` for a return that is waiting or was
          declined, or `open` for a status such as "Processed", which can be the last or not. NULL where the name does
          not tell.

unit_tests:
  - name: a_name_decides_and_else_the_stock_id
    description: The shop is OpenCart 4.1, and has no name for the actions 1 and 4.
    model: int_shop__return_meanings
    given:
      - input: ref('stg_opencart__return_names')
        format: csv
        rows: |
          shop,entry,language_id,name
          a,status 1,1,Awaiting refund
          a,status 2,1,Terminé
          a,status 3,1,Stage B
          a,status 4,1,Sent
          a,action 2,1,Refund sent
          a,action 3,1,Partial refund
          a,action 5,1,Money sent
      - input: ref('int_shop__settings')
        format: csv
        rows: |
          shop,admin_language_id,void_status_id
          a,1,16
      - input: ref('return_words')
        format: csv
        rows: |
          word,meaning
          awaiting,waiting
          refund*,refund
      - input: ref('order_status_words')
        format: csv
        rows: |
          word,meaning
          terminé*,complete
          sent,open
          partial*,partial
    expect:
      format: csv
      rows: |
        entry,meaning
        status 1,none
        status 2,complete
        status 3,
        status 4,open
        action 1,none
        action 2,refund
        action 3,
        action 4,refund
        action 5,
