models:
  - name: tax_by_quarter
    description: One row per quarter, country, tax and currency, over the orders that are revenue.
    data_tests:
      - starloom.unique_combination:
          arguments: {columns: [shop, quarter_start, country, tax_name, currency_code]}
    columns:
      - name: quarter_start
        description: "{{ doc('quarter_start') }}"
      - name: country
        description: "{{ doc('tax_country') }}"
      - name: tax_name
        description: "{{ doc('tax_name') }}"
      - name: currency_code
        description: "{{ doc('currency_code') }}"
      - name: orders
        description: "{{ doc('revenue_orders') }}"
      - name: tax_charged
        description: "{{ doc('tax_charged') }}"
      - name: tax_eur_at_quarter_end
        description: >
          `tax_charged` in EUR, as the EU's one-stop shop asks: at the ECB's rate of the quarter's last day, or of the
          next day that has one. NULL until that rate is out, and for a currency that the ECB does not quote.
      - name: quarter_end_rate_date
        description: The day of that rate. NULL for EUR.
      - name: tax
        description: "{{ doc('tax_amount') }}"
      - name: orders_left_out
        description: "{{ doc('orders_left_out') }}"
      - name: shop
        description: "{{ doc('shop') }}"

unit_tests:
  - name: the_rate_is_that_of_the_quarters_last_day_or_the_next
    description: The first quarter of 2024 ended at Easter, and the rate of the second is not out yet.
    model: tax_by_quarter
    given:
      - input: ref('fct_order_taxes')
        format: csv
        rows: |
          shop,quarter_start,is_revenue,currency_code,tax_charged
          de,2024-01-01,true,USD,10
          de,2024-01-01,true,USD,15
          de,2024-01-01,false,USD,100
          de,2024-04-01,true,USD,10
          de,2024-04-01,true,EUR,7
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
