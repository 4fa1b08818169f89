models:
  - name: int_shop__partial_refunds
    description: >
      One row per stated refund of an order or, where it has none, per refunded return. Each amount is the order's sum
      so far, as charged and rounded as its invoice is. Stated refunds share the order's tax in proportion. A return
      takes back its own line's price after discounts, and that line's tax.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: order_id
        description: "{{ doc('order_id') }}"
      - name: refund_number
        description: "{{ doc('refund_number') }}"
      - name: refund_date
        description: The day of the refund, or the order's where that is later.
      - name: stated_by
        description: "{{ doc('stated_by') }}"
      - name: return_id
        description: "{{ doc('refunded_return') }}"
      - name: is_whole
        description: Whether the refunds have reached the order's value, which is its amount due and what was prepaid.
      - name: asked
        description: What the refunds come to, with tax.
      - name: refunded
        description: The same, but no more than the order's value.
      - name: tax
        description: The tax in that.
      - name: vouchers_sold
        description: The part of it that takes back vouchers that the order sold.
      - name: prepaid
        description: The part of it that goes back to vouchers and store credit.
      - name: amount_due
        description: The part of it that goes back as money.

unit_tests:
  - name: a_stated_amount_shares_the_tax_and_a_return_has_its_own
    description: >
      Order 1 is refunded by half, and then past its total. Its return is left out, since it has stated amounts. Order 2
      returns a book at 5%, which is more than was paid in money.
    model: int_shop__partial_refunds
    given:
      - input: ref('int_shop__invoices')
        format: csv
        rows: |
          shop,order_id,charged_per_stored,decimal_places,tax,vouchers_sold,prepaid,amount_due
          de,1,1,2,19,0,0,119
          de,2,1,2,3,0,18,15
      - input: ref('int_shop__stated_refunds')
        format: csv
        rows: |
          shop,order_id,refund_number,refund_date,amount,stated_by
          de,1,1,2024-05-01,59.5,refunds
          de,1,2,2024-06-01,70,refunds
      - input: ref('int_shop__returned_lines')
        format: csv
        rows: |
          shop,order_id,return_id,is_refunded,refund_date,net_stored,tax_stored
          de,1,6,true,2024-05-01,50,9.5
          de,2,7,true,2024-05-01,20,1
          de,2,8,false,,10,2
    expect:
      format: csv
      rows: |
        order_id,return_id,asked,refunded,is_whole,tax,prepaid,amount_due
        1,,59.5,59.5,false,9.5,0,59.5
        1,,129.5,119,true,19,0,119
        2,7,21,21,false,1,6,15
