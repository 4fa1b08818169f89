models:
  - name: int_payments__candidates
    description: >
      One row per payment and order that it can mean, with what the order gets of it. A payment that names several
      orders of one shop pays them all if its amount is what they lack together, or else the only one that lacks that
      amount. Each payment of a camt.053 batch is matched by itself.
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
      - name: remittance_text
        description: "{{ doc('bank_remittance_text') }}"
      - name: matched_by
        description: "{{ doc('payments_matched_by') }}"
      - name: amount_due
        description: "{{ doc('payments_amount_due') }}"
      - name: is_settled
        description: Whether it is clear which orders the payment is for.
      - name: is_ambiguous
        description: Whether it is not settled, though it is likely to be for one of its orders.
      - name: amount_paid
        description: What goes to this order. NULL where nothing does.
      - name: is_unreversed
        description: False for a credit that the bank has taken back.

unit_tests:
  - name: a_bare_number_pays_only_what_is_open
    model: int_payments__candidates
    given:
      - input: ref('int_payments__named_orders')
        format: csv
        rows: |
          transaction_key,remittance_number,booking_date,direction,amount,shop,order_id,amount_due,is_explicit,is_single
          tranche no 2,1,2025-06-01,credit,50000,de,2,100,false,false
          order 2,1,2025-06-02,credit,60,de,2,100,true,true
          the rest of 2,1,2025-06-03,credit,40,de,2,100,false,false
          room 2,1,2025-06-04,credit,40,de,2,100,false,false
      - {input: ref('int_payments__reversals'), rows: []}
    expect:
      rows:
        - {transaction_key: tranche no 2, amount_paid: null, is_ambiguous: false}
        - {transaction_key: order 2, amount_paid: 60, is_ambiguous: false}
        - {transaction_key: the rest of 2, amount_paid: 40, is_ambiguous: false}
        - {transaction_key: room 2, amount_paid: null, is_ambiguous: false}

  - name: only_amounts_settle_a_text_that_fits_several_orders
    model: int_payments__candidates
    given:
      - input: ref('int_payments__named_orders')
        format: csv
        rows: |
          transaction_key,remittance_number,booking_date,direction,amount,shop,order_id,amount_due,is_explicit,is_single
          both,1,2025-06-02,credit,30,de,1,10,false,false
          both,1,2025-06-02,credit,30,de,2,20,false,false
          one of two shops,1,2025-06-02,credit,20,de,3,10,true,false
          one of two shops,1,2025-06-02,credit,20,uk,3,20,true,false
          unclear,1,2025-06-02,credit,10,de,4,10,false,false
          unclear,1,2025-06-02,credit,10,uk,4,10,false,false
          no sum of two shops,1,2025-06-02,credit,30,de,5,10,true,false
          no sum of two shops,1,2025-06-02,credit,30,uk,5,20,true,false
      - {input: ref('int_payments__reversals'), rows: []}
    expect:
      rows:
        - {shop: de, order_id: 1, is_ambiguous: false, amount_paid: 10}
        - {shop: de, order_id: 2, is_ambiguous: false, amount_paid: 20}
        - {shop: de, order_id: 3, is_ambiguous: false, amount_paid: null}
        - {shop: uk, order_id: 3, is_ambiguous: false, amount_paid: 20}
        - {shop: de, order_id: 4, is_ambiguous: true, amount_paid: null}
        - {shop: uk, order_id: 4, is_ambiguous: true, amount_paid: null}
        - {shop: de, order_id: 5, is_ambiguous: true, amount_paid: null}
        - {shop: uk, order_id: 5, is_ambiguous: true, amount_paid: null}
