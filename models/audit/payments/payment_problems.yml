models:
  - name: payment_problems
    description: One row per transfer or reversal that cannot be matched to its order with certainty.
    config:
      meta:
        messages:
          payment_fits_several_orders:
            reason: fits several orders
            text: >-
              Its text fits the orders {orders}, and the amount does not tell which. It counts for none of them. The
              text is: {text}
            owner: "\nCheck by hand which order it pays for."
            private: [orders, text]
          unclear_reversal:
            reason: unclear reversal
            text: >-
              The bank took back one of several payments of this amount, and does not say which. These orders still
              count as paid: {orders}
            owner: ". Ask the bank which payment it was."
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
