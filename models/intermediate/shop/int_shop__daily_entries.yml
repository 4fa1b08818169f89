models:
  - name: int_shop__daily_entries
    description: One row per day and store, with the sums of its ledger entries.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: entry_date
        description: "{{ doc('entry_date') }}"
      - name: store_id
        description: "{{ doc('store_id') }}"
      - name: net_sales
        description: "{{ doc('sum_of_net_sales') }}"
      - name: tax
        description: "{{ doc('sum_of_ledger_tax') }}"
      - name: refunds
        description: "{{ doc('sum_of_refunds') }}"
      - name: entries_left_out
        description: "{{ doc('entries_left_out') }}"
