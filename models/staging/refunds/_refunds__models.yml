models:
  - name: stg_refunds__refunds
    description: One row per refund in the file or the table.
    columns:
      - name: shop
        description: The shop that it names, if any.
      - name: order_id
        description: "{{ doc('order_id') }}"
      - name: refund_date
        description: "{{ doc('refund_date') }}"
      - name: amount
        description: "{{ doc('refund_amount') }}"
      - name: currency_code
        description: The currency in the amount's cell, or else in a column of its own, as it is written.

unit_tests:
  - name: refunds_may_all_be_written_as_negative
    model: stg_refunds__refunds
    given:
      - input: source('refunds', 'refunds')
        format: csv
        rows: |
          order_id,amount,shop,amount_currency,currency
          1,-5, UK,GBP,
          2,-7.5,,,pln
    expect:
      format: csv
      rows: |
        order_id,amount,shop,currency_code
        1,5,uk,GBP
        2,7.5,,PLN
