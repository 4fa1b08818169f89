models:
  - name: vat_return
    description: >
      One row per shop, month, country, tax and rate, by the dates of `fct_sales_ledger`. A refund counts in its own
      month, so it leaves an earlier return as it was filed. Two rates with one name stay apart. The bases add up to net
      sales, unless a rate is unknown or goods bear two percentages.
    config:
      group: shop
      contract: {enforced: "{{ (target.type == 'duckdb') | as_bool }}"}
    data_tests:
      - starloom.unique_combination:
          arguments: {columns: [shop, month_start, country, tax_name, rate]}
    columns:
      - name: month_start
        data_type: date
        description: "{{ doc('tax_month') }}"
      - name: country
        data_type: varchar
        description: "{{ doc('tax_country') }}"
      - name: tax_name
        data_type: varchar
        description: The name of the tax, as the orders have it. NULL for sales under no tax.
      - name: rate
        data_type: decimal(14,4)
        description: "{{ doc('return_rate') }}"
      - name: taxable_base
        data_type: decimal(38,4)
        description: "{{ doc('taxable_base') }}"
      - name: tax
        data_type: decimal(38,4)
        description: "{{ doc('ledger_tax_share') }}"
      - name: orders_left_out
        data_type: bigint
        description: "{{ doc('tax_orders_left_out') }}"
      - name: shop
        data_type: varchar
        description: "{{ doc('shop') }}"
