models:
  - name: order_money_problems
    description: One row per payment that should go back, as its order is unconfirmed, cancelled or refunded.
    config:
      meta:
        messages:
          payment_not_owed:
            reason: payment not owed
            text: >-
              It pays for order {order}, which is {status}. Give the order a status that is a sale, or send the money
              back and mark it as refunded.
            private: [order]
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
  - name: a_payment_that_is_not_owed_is_a_problem_until_all_of_it_has_gone_back
    description: >
      Order 1 is cancelled and paid back. So was order 2, but its refund failed. Order 3 was paid twice, and got one
      back, which the owner lists too. Order 4 is unconfirmed, and got a little back. Order 5 was paid before its refund,
      and order 6 after it.
    model: order_money_problems
    given:
      - input: ref('int_payments__order_money')
        format: csv
        rows: |
          shop,order_id,source,transaction_key,transaction_date,amount,is_refund
          de,1,stripe,a,2025-06-02,10,false
          de,1,stripe,b,2025-06-03,-10,true
          de,2,stripe,c,2025-06-02,20,false
          de,2,stripe,d,2025-06-03,-20,true
          de,2,stripe,e,2025-06-05,20,true
          de,3,bank,f,2025-06-05,30,false
          de,3,bank,g,2025-06-06,30,false
          de,3,bank,h,2025-06-09,-30,true
          de,4,paypal,i,2025-06-02,40,false
          de,4,paypal,j,2025-06-03,-1,true
          de,5,paypal,k,2025-06-02,50,false
          de,6,paypal,l,2025-06-05,60,false
      - input: ref('int_shop__stated_refunds')
        rows: [{shop: de, order_id: 3, refund_date: 2025-06-08, amount: 30, stated_by: refunds}]
      - input: ref('int_shop__invoices')
        format: csv
        rows: |
          shop,order_id,currency_code
          de,1,EUR
          de,2,EUR
          de,3,EUR
          de,4,EUR
          de,5,EUR
          de,6,EUR
      - input: ref('fct_orders')
        format: csv
        rows: |
          shop,order_id,status_class,is_revenue,ordered_at
          de,1,cancelled,false,
          de,2,cancelled,false,
          de,3,cancelled,false,
          de,5,refunded,false,2025-06-03 10:00:00
          de,6,refunded,false,2025-06-03 10:00:00
      - {input: ref('fct_order_status_changes'), rows: []}
    expect:
      rows:
        - {record: 20.00 EUR on 2025-06-02}
        - {record: 30.00 EUR on 2025-06-06}
        - {record: 40.00 EUR on 2025-06-02}
        - {record: 60.00 EUR on 2025-06-05}
