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
        description: The currency in the amount's cell, if it has one.

unit_tests:
  - name: refunds_may_all_be_written_as_negative
    model: stg_refunds__refunds
    given:
      - input: source('refunds', 'refunds')
        format: csv
        rows: |
          order_id,amount,shop
          1,-5, UK
          2,-7.5,
    expect:
      format: csv
      rows: |
        order_id,amount,shop
        1,5,uk
        2,7.5,
