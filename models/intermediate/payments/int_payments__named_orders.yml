models:
  - name: int_payments__named_orders
    description: >
      One row per transfer and order that its text can mean, in its currency and placed no later than its day.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: order_id
        description: "{{ doc('order_id') }}"
      - name: transaction_key
        description: "{{ doc('bank_transaction_key') }}"
      - name: remittance_number
        description: "{{ doc('bank_remittance_number') }}"
      - name: booking_date
        description: "{{ doc('bank_booking_date') }}"
      - name: currency
        description: "{{ doc('bank_currency') }}"
      - name: amount
        description: "{{ doc('payments_transfer_amount') }}"
      - name: direction
        description: "{{ doc('payments_direction') }}"
      - name: remittance_text
        description: "{{ doc('bank_remittance_text') }}"
      - name: matched_by
        description: "{{ doc('payments_matched_by') }}"
      - name: amount_due
        description: "{{ doc('payments_amount_due') }}"
      - name: is_explicit
        description: "{{ doc('payments_is_explicit') }}"
      - name: is_single
        description: Whether the transfer is for this order alone, whatever the order still lacks.

unit_tests:
  - name: a_word_for_an_order_or_an_invoice_singles_one_out
    description: Order 5 was paid by card. Both shops have an order 7, and one has the invoice UK7.
    model: int_payments__named_orders
    given:
      - input: ref('int_payments__transfers')
        format: csv
        rows: |
          transaction_key,remittance_number,booking_date,currency,direction,amount
          order 900 part 1,1,2025-06-20,EUR,credit,10
          order 901 and 902,1,2025-06-20,EUR,credit,40
          order 5,1,2025-06-20,EUR,credit,15
          order 7 UK7,1,2025-06-20,EUR,credit,10
      - input: ref('int_payments__mentions')
        format: csv
        rows: |
          transaction_key,remittance_number,first_word,last_word,shop,order_id,matched_by,is_explicit,is_paid_otherwise,order_date,currency_code,amount_due
          order 900 part 1,1,2,2,de,900,order number,true,false,2025-06-01,EUR,20
          order 900 part 1,1,4,4,de,1,order number,false,false,2025-06-01,EUR,10
          order 901 and 902,1,2,2,de,901,order number,true,false,2025-06-01,EUR,20
          order 901 and 902,1,4,4,de,902,order number,false,false,2025-06-01,EUR,20
          order 5,1,2,2,de,5,order number,true,true,2025-06-01,EUR,20
          order 7 UK7,1,2,2,de,7,order number,true,false,2025-06-01,EUR,20
          order 7 UK7,1,2,2,uk,7,order number,true,false,2025-06-01,EUR,20
          order 7 UK7,1,3,3,uk,7,invoice number,true,false,2025-06-01,EUR,20
    expect:
      rows:
        - {shop: de, order_id: 900, is_single: true}
        - {shop: de, order_id: 901, is_single: false}
        - {shop: de, order_id: 902, is_single: false}
        - {shop: uk, order_id: 7, is_single: true}

  - name: a_transfer_for_more_than_the_balance_is_for_the_other_order_too
    description: Both orders of 100 have had 60. One gets just its balance, and the other's comes with order 906.
    model: int_payments__named_orders
    given:
      - input: ref('int_payments__transfers')
        format: csv
        rows: |
          transaction_key,remittance_number,booking_date,currency,direction,amount
          order 903,1,2025-06-10,EUR,credit,60
          order 903 part 2,1,2025-06-20,EUR,credit,40
          order 905,1,2025-06-10,EUR,credit,60
          orders 905 906,1,2025-06-20,EUR,credit,90
      - input: ref('int_payments__mentions')
        format: csv
        rows: |
          transaction_key,remittance_number,first_word,last_word,shop,order_id,matched_by,is_explicit,is_paid_otherwise,order_date,currency_code,amount_due
          order 903,1,2,2,de,903,order number,true,false,2025-06-01,EUR,100
          order 903 part 2,1,2,2,de,903,order number,true,false,2025-06-01,EUR,100
          order 903 part 2,1,4,4,de,2,order number,false,false,2025-06-01,EUR,10
          order 905,1,2,2,de,905,order number,true,false,2025-06-01,EUR,100
          orders 905 906,1,2,2,de,905,order number,true,false,2025-06-01,EUR,100
          orders 905 906,1,3,3,de,906,order number,false,false,2025-06-01,EUR,50
    expect:
      format: csv
      rows: |
        transaction_key,order_id,is_single
        order 903,903,true
        order 903 part 2,903,true
        order 905,905,true
        orders 905 906,905,false
        orders 905 906,906,false
