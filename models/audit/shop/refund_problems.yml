models:
  - name: refund_problems
    description: One row per refund that cannot count as it is stated, or whose amount nothing states.
    config:
      meta:
        messages:
          refund_of_no_order:
            reason: unknown order
            text: There is no such order, so the refund of {amount} on {day} is in no total.
            owner: Correct the order's number.
            private: [amount, day]
          refund_of_several_orders:
            reason: several orders
            text: >-
              More than one shop has an order of this number, so the refund of {amount} on {day} is in no total.
              Name its shop in a column called shop.
            private: [amount, day]
          refund_date_invalid:
            reason: impossible date
            text: The refund of {amount} is dated {day}. It is in no total until it has a day that has come.
            private: [amount, day]
          refund_amount_invalid:
            reason: no amount
            text: The refund on {day} has the amount {amount}. It is in no total until that is above 0.
            private: [amount, day]
          refund_in_another_currency:
            reason: another currency
            text: The refund of {amount} on {day} is not in its order's currency. It is in no total until it is.
            private: [amount, day]
          refunds_exceed_order:
            reason: refunded past its total
            text: The refunds of order {order} in {shop} come to {refunds}. Only its total, {total}, is counted.
            private: [order, refunds, total]
          refund_amount_unknown:
            reason: partial refund with no amount
            text: >-
              Order {order} of {day} was partly refunded, and OpenCart keeps no amount. It counts in full until there
              is one.
            terminal: >-
              Give it in {currency}, in the source refunds, or under {shop} in starloom.yml: refunds: {example}
            owner: How much was paid back, and when?
            remedy: [refund_amount]
            private: [order, currency, day, example]
          refund_came_back:
            reason: refund came back
            text: >-
              The money of a refund or a chargeback of order {order} of {day} came back, so it counts in full. But the
              shop has it as refunded or returned. If it was paid back in another way, state that amount in
              {currency}. Otherwise correct the shop.
            remedy: [refund_amount]
            private: [order, currency, day]
          cancelled_order_has_a_remainder:
            reason: cancelled, but not wholly refunded
            text: >-
              Order {order} of {day} is cancelled, and only {refunded} {currency} of it is stated as refunded. The rest
              counts as a sale until that is stated too.
            remedy: [refund_amount]
            private: [order, currency, day, refunded]
    columns:
      - name: source
        description: "{{ doc('problem_source') }}"
      - name: table_name
        description: "{{ doc('problem_table_name') }}"
      - name: record
        description: "{{ doc('problem_record') }}"
      - name: reason
        description: "{{ doc('problem_reason') }}"
      - name: detail
        description: "{{ doc('problem_detail') }}"
      - name: code
        description: "{{ doc('problem_code') }}"
      - name: facts
        description: "{{ doc('problem_facts') }}"

unit_tests:
  - name: refunds_that_need_a_person
    description: >
      Order 1 is refunded past its total. Order 2 lacks an amount. Order 3 is cancelled with a remainder, and order 4
      without. Orders 5 to 7 won a chargeback: 5 had been refunded too, 6 has the status Chargeback, and 7 a return.
    model: refund_problems
    given:
      - {input: ref('int_shop__listed_refunds'), rows: [{listed_in: refunds, order_id: 9, invalid_reason: no order}]}
      - input: ref('int_shop__partial_refunds')
        format: csv
        rows: |
          shop,order_id,refund_number,asked,refunded
          de,1,1,130,119
          de,5,1,50,50
          de,5,2,100,50
          de,5,3,50,50
      - input: ref('int_shop__stated_refunds')
        format: csv
        rows: |
          shop,order_id,refund_number,listed_in,amount
          de,1,1,paypal,130
          de,5,1,paypal,50
          de,5,2,paypal,50
          de,5,3,paypal,-50
          de,6,1,paypal,50
          de,6,2,paypal,-50
          de,7,1,paypal,50
          de,7,2,paypal,-50
      - {input: ref('int_shop__returned_lines'), rows: [{shop: de, order_id: 7, is_refunded: true}]}
      - input: ref('int_shop__status_events')
        format: csv
        rows: |
          shop,order_id,event_number,is_refund_unknown
          de,2,1,true
          de,3,1,false
          de,4,1,false
      - input: ref('int_shop__orders')
        format: csv
        rows: |
          shop,order_id,is_revenue,status_class
          de,2,true,refunded
          de,3,true,cancelled
          de,4,false,cancelled
          de,5,false,refunded
          de,6,true,refunded
          de,7,true,complete
    expect:
      format: csv
      rows: |
        source,record,code
        refunds,9,refund_of_no_order
        paypal,1,refunds_exceed_order
        de,2,refund_amount_unknown
        de,3,cancelled_order_has_a_remainder
        de,6,refund_came_back
        de,7,refund_came_back
