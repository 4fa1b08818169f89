models:
  - name: retail_problems
    description: One row per unknown SKU or missing status of a retail order.
    config:
      meta:
        messages:
          unknown_sku:
            reason: unknown SKU
            text: There is no product for SKU {sku}.
            owner: The order lists the SKU in the place of a name. Add the product at the source.
            private: [sku]
          order_has_no_status:
            reason: no status
            terminal: ORDER_STATUS has none for it.
            owner: The table of statuses has none for it. The order is listed with no status until you add one at the source.
          order_has_no_skus:
            reason: no SKUs
            text: Its list of SKUs is empty.
            owner: The order is listed with no products until you fill that in at the source.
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
