models:
  - name: vat_return
    description: >
      One row per shop, month, country, tax and rate, by the dates of `fct_sales_ledger`. A refund counts in its own
      month, so it leaves an earlier return as it was filed.
    data_tests:
      - starloom.unique_combination:
          arguments: {columns: [shop, month_start, country, tax_name, rate]}
    columns:
      - name: month_start
        description: "{{ doc('tax_month') }}"
      - name: country
        description: "{{ doc('tax_country') }}"
      - name: tax_name
        description: The name of the tax, as the orders have it. NULL for sales under no tax.
      - name: rate
        description: "{{ doc('return_rate') }}"
      - name: taxable_base
        description: "{{ doc('taxable_base') }}"
      - name: tax
        description: "{{ doc('ledger_tax_share') }}"
      - name: orders_left_out
        description: "{{ doc('tax_orders_left_out') }}"
      - name: shop
        description: "{{ doc('shop') }}"
