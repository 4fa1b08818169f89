models:
  - name: int_payments__named_orders
    description: >
      One row per payment and order that its text means, in its currency and placed no later than its day. A number
      that is more likely something else is left out.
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
      - name: is_only_order
        description: Whether the text means no other order.
      - name: is_doubtful
        description: "{{ doc('payments_is_doubtful') }}"

unit_tests:
  - name: an_unlikely_order_takes_only_its_exact_amount
    description: Orders 1 and 2 were paid by card, 12 is a day of June, and 300 and 301 are two years old.
    model: int_payments__named_orders
    given:
      - input: ref('int_payments__incoming')
        format: csv
        rows: |
          transaction_key,remittance_number,booking_date,currency,amount
          payout 1,1,2025-06-20,EUR,5000
          order 2,1,2025-06-20,EUR,20
          for 900 of 12 June,1,2025-06-20,EUR,20
          room 300,1,2025-06-20,EUR,15
          for 301,1,2025-06-20,EUR,20
      - input: ref('int_payments__mentions')
        format: csv
        rows: |
          transaction_key,remittance_number,first_word,last_word,order_id,order_date,currency_code,amount_due,is_paid_otherwise,is_beside_a_month
          payout 1,1,2,2,1,2025-06-01,EUR,10,true,false
          order 2,1,2,2,2,2025-06-01,EUR,20,true,false
          for 900 of 12 June,1,2,2,900,2025-06-12,EUR,20,false,false
          for 900 of 12 June,1,4,4,12,2025-06-01,EUR,20,false,true
          room 300,1,2,2,300,2023-06-01,EUR,20,false,false
          for 301,1,2,2,301,2023-06-01,EUR,20,false,false
    expect:
      rows: [{order_id: 2}, {order_id: 900}, {order_id: 301}]
