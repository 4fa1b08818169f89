models:
  - name: int_shop__invoiced_taxes
    description: >
      One row per tax of an order, and one for any net sales under no known percentage, as the invoice rounds them. Each
      refunded return has further rows, with what it takes from those.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: order_id
        description: "{{ doc('order_id') }}"
      - name: return_id
        description: The return. NULL in the rows of the invoice, which alone have a name, a rate and places.
      - name: order_total_id
        description: "{{ doc('tax_row_id') }}"
      - name: tax_name
        description: "{{ doc('tax_name') }}"
      - name: rate
        description: "{{ doc('return_rate') }}"
      - name: is_stacked
        description: "{{ doc('is_stacked') }}"
      - name: decimal_places
        description: The places to which the invoice rounds.
      - name: tax_charged
        description: The tax, in the order's currency. Positive for a return too.
      - name: base_charged
        description: What it was charged on, in the same way.

unit_tests:
  - name: sales_under_no_tax_are_the_rest_and_a_return_takes_its_own_taxes
    description: >
      Order 1 has bread with no tax, and its lamp with VAT and an eco tax comes back. In order 2 only rounding is left.
      Order 3 has a tax of unknown rate. Order 4 is in kronor, and the shop rounded its total in dollars.
    model: int_shop__invoiced_taxes
    given:
      - input: ref('int_shop__invoices')
        format: csv
        rows: |
          shop,order_id,charged_per_stored,decimal_places,tax,prepaid,vouchers_sold,amount_due
          a,1,1,2,11,0,0,79
          a,2,1,2,0.11,0,0,0.69
          a,3,1,2,7,0,0,107
          a,4,10,2,25.05,0,0,125.2
      - input: ref('int_shop__order_tax_rates')
        format: csv
        rows: |
          shop,order_id,order_total_id,amount_stored,rate,base_stored,lowest,highest,is_fixed,is_stacked
          a,1,1,8,20,40,25,25,false,false
          a,1,2,1,5,20,5,5,false,false
          a,1,3,2,,,,,true,false
          a,2,4,0.1149,20,0.5745,20,20,false,false
          a,3,5,7,,,,,false,false
          a,4,6,2.505,25,10.02,25,25,false,false
      - input: ref('int_shop__returned_lines')
        format: csv
        rows: |
          shop,order_id,return_id,is_refunded,net_stored,base_stored,tax_stored,tax_percent,rate
          a,1,1,true,40,40,10,25,20
    expect:
      format: csv
      rows: |
        order_id,return_id,order_total_id,rate,tax_charged,base_charged
        1,,1,20,8,40
        1,,2,5,1,20
        1,,3,,2,
        1,,0,0,0,8
        1,1,1,,8,40
        1,1,3,,2,0
        2,,4,20,0.11,0.57
        3,,5,,7,
        3,,0,,0,100
        4,,6,25,25.05,100.2
