models:
  - name: int_payments__candidates
    description: One row per payment and order that it means, with what the order gets of it.
    columns:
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
        description: "{{ doc('bank_remittance_amount') }}"
      - name: remittance_text
        description: "{{ doc('bank_remittance_text') }}"
      - name: matched_by
        description: "{{ doc('payments_matched_by') }}"
      - name: amount_due
        description: "{{ doc('payments_amount_due') }}"
      - name: is_doubtful
        description: "{{ doc('payments_is_doubtful') }}"
      - name: is_settled
        description: Whether it is clear which orders the payment is for.
      - name: amount_paid
        description: What goes to this order. NULL where nothing does.

unit_tests:
  - name: only_amounts_settle_a_text_that_fits_several_orders
    model: int_payments__candidates
    given:
      - input: ref('int_payments__named_orders')
        format: csv
        rows: |
          transaction_key,remittance_number,booking_date,amount,order_id,amount_due,is_only_order,is_doubtful
          both,1,2025-06-02,30,1,10,false,false
          both,1,2025-06-02,30,2,20,false,false
          one of two,1,2025-06-02,20,3,10,false,false
          one of two,1,2025-06-02,20,4,20,false,false
          unclear,1,2025-06-02,10,5,10,false,false
          unclear,1,2025-06-02,10,6,10,false,false
          1 is paid by now,1,2025-06-03,10,1,10,false,false
          1 is paid by now,1,2025-06-03,10,7,50,false,false
      - {input: ref('int_payments__reversals'), rows: []}
    expect:
      rows:
        - {order_id: 1, is_settled: true, amount_paid: 10}
        - {order_id: 2, is_settled: true, amount_paid: 20}
        - {order_id: 3, is_settled: true, amount_paid: null}
        - {order_id: 4, is_settled: true, amount_paid: 20}
        - {order_id: 5, is_settled: false, amount_paid: null}
        - {order_id: 6, is_settled: false, amount_paid: null}
        - {order_id: 1, is_settled: false, amount_paid: null}
        - {order_id: 7, is_settled: false, amount_paid: null}
