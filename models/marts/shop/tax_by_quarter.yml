models:
  - name: tax_by_quarter
    description: >
      One row per quarter, country, tax and currency, by the dates and the rounded amounts of `fct_sales_ledger`. A
      refund counts in its own quarter.
    config:
      group: shop
      contract: {enforced: "{{ (target.type == 'duckdb') | as_bool }}"}
    data_tests:
      - starloom.unique_combination:
          arguments: {columns: [shop, quarter_start, country, tax_name, currency_code]}
    columns:
      - name: quarter_start
        data_type: date
        description: "{{ doc('tax_quarter') }}"
      - name: country
        data_type: varchar
        description: "{{ doc('tax_country') }}"
      - name: tax_name
        data_type: varchar
        description: "{{ doc('tax_name') }}"
      - name: currency_code
        data_type: varchar
        description: "{{ doc('currency_code') }}"
      - name: orders
        data_type: bigint
        description: The orders with a sale or a refund of that tax in the quarter.
      - name: tax_charged
        data_type: decimal(38,12)
        description: "{{ doc('tax_charged') }}"
      - name: tax_eur_at_quarter_end
        data_type: decimal(24,4)
        description: >
          `tax_charged` in EUR, as the EU's one-stop shop asks: at the ECB's rate of the quarter's last day, or of the
          next day that has one. NULL until that rate is out, and for a currency that the ECB does not quote.
      - name: quarter_end_rate_date
        data_type: date
        description: The day of that rate. NULL for EUR.
      - name: tax
        data_type: decimal(38,4)
        description: "{{ doc('ledger_tax_share') }}"
      - name: orders_left_out
        data_type: bigint
        description: "{{ doc('tax_orders_left_out') }}"
      - name: shop
        data_type: varchar
        description: "{{ doc('shop') }}"

unit_tests:
  - name: the_rate_is_that_of_the_quarters_last_day_or_the_next
    description: The first quarter of 2024 ended at Easter, and the rate of the second is not out yet.
    model: tax_by_quarter
    given:
      - input: ref('int_shop__tax_entries')
        format: csv
        rows: |
          shop,quarter_start,order_total_id,currency_code,tax_charged
          a,2024-01-01,1,USD,10
          a,2024-01-01,2,USD,15
          a,2024-01-01,0,GBP,0
          a,2024-04-01,3,USD,10
          a,2024-04-01,4,EUR,7
      - input: ref('stg_rates__ecb')
        rows:
          - {currency_code: USD, rate_date: 2024-03-28, units_per_eur: 1.1}
          - {currency_code: USD, rate_date: 2024-04-02, units_per_eur: 1.25}
          - {currency_code: USD, rate_date: 2024-04-03, units_per_eur: 1.3}
      - {input: ref('stg_rates__fetched'), rows: []}
    expect:
      format: csv
      rows: |
        quarter_start,currency_code,tax_charged,tax_eur_at_quarter_end
        2024-01-01,USD,25,20
        2024-04-01,USD,10,
        2024-04-01,EUR,7,7
