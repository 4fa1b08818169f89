models:
  - name: provider_order_problems
    description: One row per payment or refund at a provider whose order cannot be told.
    config:
      meta:
        messages:
          refund_without_order:
            reason: refund without order
            text: >-
              The refund of {refund} names no order, and its payment is in no file. Sales still include it. Download the
              days of its payment.
            private: [refund]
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
