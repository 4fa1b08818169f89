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
