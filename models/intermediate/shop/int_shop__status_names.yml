models:
  - name: int_shop__status_names
    description: >
      One row per status that has a name, with that name in the admin's language and the class that it gives. A name
      with a word such as "not" or "partially" gives no class, except that a partial refund is open. Nor does a
      refund that is still awaited.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: order_status_id
        description: "{{ doc('order_status_id') }}"
      - name: order_status
        description: "{{ doc('order_status') }}"
      - name: class_by_name
        description: The class that its name gives. NULL where the name has no known word, or an unclear one.
      - name: language_code
        description: The language of the word that classed it.
      - name: is_partial_refund
        description: Whether the name says that a part was refunded.

unit_tests:
  - name: a_name_is_classed_by_its_gravest_whole_word
    model: int_shop__status_names
    given:
      - {input: ref('int_shop__settings'), rows: [{shop: de, admin_language_id: 1}]}
      - {input: ref('return_words'), rows: [{word: awaiting, meaning: waiting}]}
      - input: ref('order_status_words')
        format: csv
        rows: |
          word,meaning,language_code
          cancel*,cancelled,en
          cancel* reversal,reinstated,en
          delivered,complete,en
          not,unclear,en
          partial*,partial,en
          refund*,refunded,en
          returned,refunded,en
          shipped,open,en
          without,without,en
          отмен*,cancelled,ru
          *取消*,cancelled,zh
      - input: ref('stg_opencart__status_names')
        format: csv
        rows: |
          shop,order_status_id,order_status
          de,1,Cancelled by customer
          de,2,Canceled Reversal
          de,3,Delivered
          de,4,Not delivered
          de,5,Undelivered
          de,6,Partially refunded
          de,7,Shipped/returned
          de,8,Отменено
          de,9,订单已取消
          de,10,Partially shipped
          de,11,Awaiting refund
          de,12,Cancelled without payment
          de,13,Shipped without cancellation
          de,14,Returned without refund
    expect:
      format: csv
      rows: |
        order_status,class_by_name,is_partial_refund
        Cancelled by customer,cancelled,false
        Canceled Reversal,open,false
        Delivered,complete,false
        Not delivered,,false
        Undelivered,,false
        Partially refunded,,true
        Shipped/returned,refunded,false
        Отменено,cancelled,false
        订单已取消,cancelled,false
        Partially shipped,,false
        Awaiting refund,,false
        Cancelled without payment,cancelled,false
        Shipped without cancellation,,false
        Returned without refund,,false
