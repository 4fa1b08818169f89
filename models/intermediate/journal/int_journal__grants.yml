models:
  - name: int_journal__grants
    description: One row per shop and day on which an admin granted store credit, or took it away.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: entry_date
        description: "{{ doc('journal_entry_date') }}"
      - name: amount
        description: In the reporting currency. NULL where it is too large to be real.

unit_tests:
  - name: a_grant_is_valued_by_the_nearest_orders
    description: The catalogue is in dollars, of which 125 were 100 euros on the nearest day. Order 1 spends 20.
    model: int_journal__grants
    given:
      - input: ref('stg_opencart__store_credit')
        rows:
          - {shop: de, entered_at: "2025-06-09 10:00:00", amount_stored: 50}
          - {shop: de, entered_at: "2025-06-09 11:00:00", amount_stored: -20, order_id: 1}
      - input: ref('fct_orders')
        format: csv
        rows: |
          shop,ordered_at,is_in_catalogue_currency,reporting_currency,total,total_stored
          de,2025-06-02 10:00:00,true,EUR,100,125
          de,2025-01-02 10:00:00,true,EUR,100,100
    expect:
      rows: [{entry_date: 2025-06-09, amount: 40}]
