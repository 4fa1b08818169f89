models:
  - name: int_shop__listed_refunds
    description: One row per refund in the source `refunds` or in starloom.yml, with its shop.
    columns:
      - name: listed_in
        description: "{{ doc('listed_in') }}"
      - name: shop
        description: "{{ doc('shop') }}"
      - name: order_id
        description: "{{ doc('order_id') }}"
      - name: refund_date
        description: "{{ doc('refund_date') }}"
      - name: amount
        description: "{{ doc('refund_amount') }}"
      - name: invalid_reason
        description: >
          Why it cannot count: `no order`, `several orders`, `date`, `amount` or `currency`. Otherwise NULL.

unit_tests:
  - name: a_refund_needs_no_shop_unless_two_have_its_number
    model: int_shop__listed_refunds
    given:
      - input: ref('stg_refunds__refunds')
        format: csv
        rows: |
          shop,order_id,refund_date,amount,currency_code
          ,1,2024-05-01,1,€
          ,2,2024-05-01,2,
          uk,2,2024-05-01,3,GBP
          ,9,2024-05-01,4,
          ,1,2042-05-01,5,
          ,1,2024-05-01,-6,
          ,1,2024-05-01,7,USD
      - {input: ref('stg_settings__refunds'), rows: []}
      - input: ref('int_shop__invoices')
        format: csv
        rows: |
          shop,order_id,order_status_id,currency_code
          de,1,5,EUR
          de,2,5,EUR
          uk,2,5,GBP
      - {input: ref('stg_settings__general'), rows: [{first_impossible_day: 2024-09-01}]}
    expect:
      format: csv
      rows: |
        amount,shop,invalid_reason
        1,de,
        2,de,several orders
        3,uk,
        4,,no order
        5,de,date
        -6,de,amount
        7,de,currency
