models:
  - name: fct_sales_ledger
    description: >
      One row per event of an order: its sale, and each refund or cancellation, which is negative and on its own day. In
      each row, net_sales + tax + vouchers_sold = prepaid + amount_due. Amounts that end in `_charged` are the
      invoice's. The others are in the reporting currency, at the rate of the sale and rounded to its smallest unit.
    config:
      group: shop
      contract: {enforced: "{{ (target.type == 'duckdb') | as_bool }}"}
    data_tests:
      - starloom.unique_combination:
          arguments: {columns: [shop, order_id, entry_number]}
    columns:
      - name: shop
        data_type: varchar
        description: "{{ doc('shop') }}"
      - name: order_id
        data_type: bigint
        description: "{{ doc('order_id') }}"
      - name: entry_number
        data_type: bigint
        description: "{{ doc('entry_number') }}"
      - name: entry_date
        data_type: date
        description: "{{ doc('entry_date') }}"
      - name: entry_type
        data_type: varchar
        description: "{{ doc('entry_type') }}"
      - name: refund_basis
        data_type: varchar
        description: >
          Where the amount of a refund or a cancellation comes from: `stated`, `return` or `status`. NULL for a sale.
      - name: stated_by
        data_type: varchar
        description: "{{ doc('stated_by') }}"
      - name: return_id
        data_type: bigint
        description: "{{ doc('refunded_return') }}"
      - name: store_id
        data_type: bigint
        description: "{{ doc('store_id') }}"
      - name: currency_code
        data_type: varchar
        description: "{{ doc('currency_code') }}"
      - name: net_sales_charged
        data_type: decimal(19,4)
        description: "`net_sales` in the order's currency."
      - name: tax_charged
        data_type: decimal(19,4)
        description: "`tax` in the order's currency."
      - name: vouchers_sold_charged
        data_type: decimal(19,4)
        description: "`vouchers_sold` in the order's currency."
      - name: prepaid_charged
        data_type: decimal(19,4)
        description: "`prepaid` in the order's currency."
      - name: amount_due_charged
        data_type: decimal(19,4)
        description: "`amount_due` in the order's currency."
      - name: net_sales
        data_type: decimal(19,4)
        description: Goods, shipping and fees, after discounts and without tax. It takes any rounding difference.
      - name: tax
        data_type: decimal(19,4)
        description: The tax, as the invoice shows it.
      - name: vouchers_sold
        data_type: decimal(19,4)
        description: Gift vouchers sold. They become sales when they are spent.
      - name: prepaid
        data_type: decimal(19,4)
        description: What gift vouchers and store credit paid.
      - name: amount_due
        data_type: decimal(19,4)
        description: What the shopper owes or, where it is negative, is owed.
      - name: entry_month
        data_type: date
        description: The first day of the entry's month.
      - name: quarter_start
        data_type: date
        description: The first day of the entry's quarter.

unit_tests:
  - name: a_voucher_is_a_sale_when_it_is_spent
    description: Order 1 sells a voucher of 119, and order 2 spends it on a shirt. Order 3 was never sold.
    model: fct_sales_ledger
    given:
      - input: ref('int_shop__invoices')
        format: csv
        rows: |
          shop,order_id,tax,vouchers_sold,prepaid,amount_due
          de,1,0,119,0,119
          de,2,19,0,119,0
          de,3,19,0,0,119
      - input: ref('int_shop__orders')
        format: csv
        rows: |
          shop,order_id,was_sold,reporting_currency,reporting_per_charged,divisor
          de,1,true,EUR,1,1
          de,2,true,EUR,1,1
          de,3,false,EUR,1,1
      - {input: ref('int_shop__order_events'), rows: []}
    expect:
      format: csv
      rows: |
        order_id,net_sales,tax,vouchers_sold,prepaid,amount_due
        1,0,0,119,0,119
        2,100,19,0,119,0

  - name: refunds_are_at_the_rate_of_the_sale_and_come_to_exactly_0
    description: At three units to the euro, each half alone would round to 0.17.
    model: fct_sales_ledger
    given:
      - input: ref('int_shop__invoices')
        format: csv
        rows: |
          shop,order_id,order_date,tax,vouchers_sold,prepaid,amount_due
          de,1,2024-03-01,0,0,0,1
      - input: ref('int_shop__orders')
        format: csv
        rows: |
          shop,order_id,was_sold,reporting_currency,reporting_per_charged,divisor
          de,1,true,EUR,1,3
      - input: ref('int_shop__order_events')
        format: csv
        rows: |
          shop,order_id,entry_number,entry_date,entry_type,return_id,amount_due_before,amount_due_after
          de,1,2,2024-04-01,refund,7,0,0.5
          de,1,3,2024-05-01,cancellation,,0.5,1
    expect:
      format: csv
      rows: |
        entry_date,entry_type,refund_basis,amount_due_charged,amount_due
        2024-03-01,sale,,1,0.33
        2024-04-01,refund,return,-0.5,-0.17
        2024-05-01,cancellation,status,-0.5,-0.16
