models:
  - name: provider_order_problems
    description: One row per payment or refund at a provider whose order cannot be told, and per gap in its files.
    config:
      meta:
        messages:
          days_not_downloaded:
            reason: transactions missing
            text: >-
              No file has the days from {first_day} to {last_day}, on which orders were paid there: {orders} so far.
              Their fees and any refunds are missing. Download those days, with some before and after.
          refund_without_order:
            reason: refund without order
            text: >-
              The refund of {refund} names no order, and its payment is in no file. Sales still include it. Download the
              days of its payment.
            private: [refund]
          undone_refund_without_order:
            reason: refund without order
            text: >-
              The credit of {credit} undoes a refund or a chargeback, but names no order, and its payment is in no file.
              Any refund that it undoes still lowers sales. Download the days of its payment.
            private: [credit]
          transaction_fits_several_orders:
            reason: fits several orders
            text: >-
              Its number and its amount fit the orders {orders}. It counts for none of them.
            owner: Check by hand which order it pays for.
            private: [orders]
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
  - name: an_order_with_no_payment_between_two_files_shows_a_gap
    description: Order 1 is before the files, 2 on a day of the first, 3 and 4 between the two, and 5 was paid otherwise.
    model: provider_order_problems
    given:
      - {input: ref('int_providers__transactions'), rows: []}
      - {input: ref('int_providers__order_payments'), rows: []}
      - {input: ref('int_providers__candidates'), rows: []}
      - input: ref('int_providers__rows')
        rows:
          - {provider: stripe, file_name: may.csv, transaction_date: 2025-05-20}
          - {provider: stripe, file_name: july.csv, transaction_date: 2025-07-01}
      - input: ref('fct_orders')
        format: csv
        rows: |
          shop,order_id,payment_code,ordered_at,is_revenue,total_stored
          de,1,stripe,2025-04-01 10:00:00,true,10
          de,2,stripe,2025-05-20 10:00:00,true,10
          de,3,stripe,2025-06-03 10:00:00,true,10
          de,4,stripe,2025-06-25 10:00:00,true,10
          de,5,cod,2025-06-28 10:00:00,true,10
    expect:
      rows:
        - record: before 2025-07-01
          facts: '{"first_day": "2025-06-03", "last_day": "2025-06-25", "orders": "2"}'
