models:
  - name: int_shop__closed_revenue
    description: >
      One row per version of an order that began or ended after its month closed, with its revenue at today's rates
      and status classes. The day of a partial refund begins a version too.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: order_id
        description: "{{ doc('order_id') }}"
      - name: valid_from
        description: "{{ doc('version_from') }}"
      - name: valid_to
        description: "{{ doc('version_to') }}"
      - name: order_date
        description: "{{ doc('order_date') }}"
      - name: shop_rate_currency_code
        description: "{{ doc('shop_rate_currency_code') }}"
      - name: closed_at
        description: "{{ doc('closed_at') }}"
      - name: revenue
        description: The revenue of this version, in the reporting currency.
      - name: unadjusted_revenue
        description: "{{ doc('unadjusted_revenue') }}"

unit_tests:
  - name: only_what_changed_after_the_close_is_priced_again
    description: >
      Order 1 changed before the close, and order 3 is in an open month.
      Order 2 was refunded after the close, first in part and then whole.
    model: int_shop__closed_revenue
    given:
      - input: ref('stg_opencart__order_versions')
        format: csv
        rows: |
          shop,order_id,valid_from,valid_to,order_date,order_status_id,currency_code,currency_value,total_stored,has_impossible_total
          de,1,2024-03-01 00:00:00,2024-03-02 00:00:00,2024-03-01,1,USD,1,10,false
          de,1,2024-03-02 00:00:00,,2024-03-01,5,USD,1,10,false
          de,2,2024-03-01 00:00:00,2024-05-01 00:00:00,2024-03-01,5,USD,1,20,false
          de,2,2024-05-01 00:00:00,,2024-03-01,11,USD,1,20,false
          de,3,2024-05-01 00:00:00,,2024-04-01,5,USD,1,30,false
      - input: ref('int_shop__closed_months')
        rows: [{shop: de, first_day: 2024-03-01, first_open_month: 2024-04-01, closed_at: "2024-04-06 00:00:00"}]
      - input: ref('int_shop__conversions')
        rows: [{currency_code: USD, order_date: 2024-03-01, multiplier: 4, divisor: 2}]
      - {input: ref('int_shop__orders'), rows: [{shop: de, order_id: 2, revenue: 0}]}
      - {input: ref('int_shop__statuses'), rows: [{shop: de, order_status_id: 5, is_revenue: true}]}
      - {input: ref('stg_settings__general'), rows: [{first_impossible_day: 2024-07-02}]}
      - {input: ref('stg_opencart__currencies'), rows: []}
      - {input: ref('int_shop__status_events'), rows: []}
      - input: ref('int_shop__refund_periods')
        format: csv
        rows: |
          shop,order_id,from_time,to_time,refunded_sales
          de,2,,2024-04-20 00:00:00,0
          de,2,2024-04-20 00:00:00,,5
    expect:
      rows: [{order_id: 2, revenue: 40}, {order_id: 2, revenue: 30}, {order_id: 2, revenue: 0}]
