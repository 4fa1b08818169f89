models:
  - name: int_shop__order_events
    description: >
      One row per ledger entry of each order that is more than a plain sale, with what had been taken back of its
      invoice before the entry and after it, as charged. No entry is dated before its order, and the statuses that an
      edit passes through give none.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: order_id
        description: "{{ doc('order_id') }}"
      - name: entry_number
        description: "{{ doc('entry_number') }}"
      - name: entry_date
        description: "{{ doc('entry_date') }}"
      - name: entry_type
        description: "{{ doc('entry_type') }}"
      - name: stated_by
        description: "{{ doc('stated_by') }}"
      - name: return_id
        description: "{{ doc('refunded_return') }}"
      - name: refunds_so_far
        description: The number of the last partial refund up to here. One made while nothing stood has no entry.
      - name: tax_before
        description: What had been taken back of the tax before this entry.
      - name: tax_after
        description: What had been taken back of the tax after this entry.
      - name: vouchers_sold_before
        description: What had been taken back of the vouchers sold before this entry.
      - name: vouchers_sold_after
        description: What had been taken back of the vouchers sold after this entry.
      - name: prepaid_before
        description: What had been taken back of the prepaid amount before this entry.
      - name: prepaid_after
        description: What had been taken back of the prepaid amount after this entry.
      - name: amount_due_before
        description: What had been taken back of the amount due before this entry.
      - name: amount_due_after
        description: What had been taken back of the amount due after this entry.
      - name: is_wholly_refunded
        description: Whether nothing remains of the order after this entry.
      - name: is_last
        description: Whether it is the order's last entry.

unit_tests:
  - name: a_status_takes_what_the_returns_have_left
    description: >
      Return 8 is completed while the order is refunded, so it is no entry. The order then comes back without it.
    model: int_shop__order_events
    given:
      - {input: ref('int_shop__invoices'), rows: [{shop: de, order_id: 1, order_date: 2024-03-01, amount_due: 100}]}
      - input: ref('int_shop__status_events')
        format: csv
        rows: |
          shop,order_id,event_number,event_date,entry_type
          de,1,1,2024-03-02,sale
          de,1,2,2024-04-01,refund
          de,1,3,2024-06-01,sale
      - input: ref('int_shop__partial_refunds')
        format: csv
        rows: |
          shop,order_id,refund_number,refund_date,return_id,refunded,amount_due,is_whole
          de,1,1,2024-04-01,7,30,30,false
          de,1,2,2024-05-01,8,50,50,false
    expect:
      format: csv
      rows: |
        entry_number,entry_date,entry_type,return_id,amount_due_before,amount_due_after,is_last
        1,2024-03-01,sale,,,0,false
        2,2024-04-01,refund,7,0,30,false
        3,2024-04-01,refund,,30,100,false
        4,2024-06-01,sale,,100,50,true

  - name: a_won_chargeback_is_a_sale_on_its_own_day
    description: The chargeback of March stays in March.
    model: int_shop__order_events
    given:
      - {input: ref('int_shop__invoices'), rows: [{shop: de, order_id: 1, order_date: 2024-03-01, amount_due: 100}]}
      - {input: ref('int_shop__status_events'), rows: [{shop: de, order_id: 1, event_number: 1, entry_type: sale}]}
      - input: ref('int_shop__partial_refunds')
        format: csv
        rows: |
          shop,order_id,refund_number,refund_date,stated_by,refunded,amount_due,is_whole
          de,1,1,2024-03-20,stripe,100,100,true
          de,1,2,2024-05-10,stripe,0,0,false
    expect:
      format: csv
      rows: |
        entry_number,entry_date,entry_type,amount_due_before,amount_due_after
        1,2024-03-01,sale,,0
        2,2024-03-20,refund,0,100
        3,2024-05-10,sale,100,0
