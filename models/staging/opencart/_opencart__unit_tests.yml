unit_tests:
  - name: order_text_is_made_plain
    description: Methods can be JSON, plain text, markup or escaped markup, all in one shop.
    model: stg_opencart__orders
    given:
      - input: source('opencart', 'order')
        rows:
          - {order_id: 1, payment_method: '{"code":"cod.cod","name":"Cash &amp; Carry"}', shipping_method: "[]"}
          - {order_id: 2, payment_method: '<img src="/pay.png" /> On delivery', shipping_method: "Parcel < 5 kg"}
          - {order_id: 3, payment_method: "&lt;b&gt;Card&lt;/b&gt;", shipping_method: "", payment_country: "",
             shipping_country: "Cote d&#039;Ivoire"}
    expect:
      rows:
        - {order_id: 1, payment_method: Cash & Carry, shipping_method: null, country: null}
        - {order_id: 2, payment_method: On delivery, shipping_method: Parcel < 5 kg, country: null}
        - {order_id: 3, payment_method: Card, shipping_method: null, country: "Cote d'Ivoire"}

  - name: customer_key_is_the_account_or_the_email
    model: stg_opencart__orders
    given:
      - input: source('opencart', 'order')
        rows:
          - {order_id: 1, customer_id: 7, email_hash: ab12}
          - {order_id: 2, customer_id: 0, email_hash: ab12}
          - {order_id: 3, customer_id: 0, email_hash: null}
    expect:
      rows:
        - {order_id: 1, customer_key: account-7, is_guest: false}
        - {order_id: 2, customer_key: guest-ab12, is_guest: true}
        - {order_id: 3, customer_key: order-3, is_guest: true}

  - name: line_tax_is_for_the_whole_line
    model: stg_opencart__order_lines
    given:
      - input: source('opencart', 'order_product')
        rows:
          - {order_product_id: 1, name: "Screen 30&quot; &amp;lt;", quantity: 3, tax: 2.5}
    expect:
      rows:
        - {order_line_id: 1, product_name: 'Screen 30" &lt;', tax_stored: 7.5}

  - name: vouchers_and_credit_are_not_discounts
    model: stg_opencart__order_totals
    given:
      - input: source('opencart', 'order_total')
        rows: [{code: coupon}, {code: reward}, {code: voucher}, {code: credit}, {code: cod_fee}, {code: sub_total}]
    expect:
      rows: [{part: discount}, {part: discount}, {part: prepaid}, {part: prepaid}, {part: other}, {part: goods}]

  - name: an_extensions_total_is_a_discount_if_it_is_negative
    model: stg_opencart__order_totals
    given:
      - input: source('opencart', 'order_total')
        rows: [{code: group_price, value: -20}, {code: cod_fee, value: 3}, {code: voucher, value: -5}]
    expect:
      rows: [{part: discount}, {part: other}, {part: prepaid}]

  - name: a_coupons_code_ends_its_title_in_any_language
    model: stg_opencart__order_totals
    given:
      - input: source('opencart', 'order_total')
        rows:
          - {code: coupon, title: Gutschein (sun10)}
          - {code: coupon, title: "Coupon (10%) (A&amp;B):"}
          - {code: coupon, title: 优惠券（夏天）}
          - {code: coupon, title: Discount}
          - {code: tax, title: VAT (20%)}
    expect:
      rows:
        - {coupon_code: SUN10, tax_name: null}
        - {coupon_code: A&B, tax_name: null}
        - {coupon_code: 夏天, tax_name: null}
        - {coupon_code: null, tax_name: null}
        - {coupon_code: null, tax_name: VAT (20%)}

  - name: the_payments_code_and_the_invoice_in_every_version
    model: stg_opencart__orders
    given:
      - input: source('opencart', 'order')
        rows:
          - {order_id: 1, payment_method: Bank, payment_code: bank_transfer, invoice_prefix: INV-2024-, invoice_no: 7}
          - {order_id: 2, payment_method: '{"code":"cod.cod","name":"Cash"}', invoice_prefix: INV-2024-, invoice_no: 0}
    expect:
      rows:
        - {order_id: 1, payment_code: bank_transfer, invoice_number: INV-2024-7}
        - {order_id: 2, payment_code: cod, invoice_number: null}

  - name: a_value_at_the_end_of_its_column_is_impossible
    description: MySQL stores that for a barcode typed into a quantity or a price. A merely large value counts.
    model: stg_opencart__order_lines
    given:
      - input: source('opencart', 'order_product')
        format: csv
        rows: |
          order_product_id,quantity,total
          1,2147483647,5
          2,1,99999999999.9999
          3,2000000,99999999999
    expect:
      rows:
        - {order_line_id: 1, is_impossible: true}
        - {order_line_id: 2, is_impossible: true}
        - {order_line_id: 3, is_impossible: false}

  - name: a_currency_listed_twice_counts_once
    model: stg_opencart__currencies
    given:
      - input: source('opencart', 'currency')
        rows:
          - {currency_id: 1, code: GBP, value: 0.6}
          - {currency_id: 2, code: GBP, value: 0.8, decimal_place: "2"}
    expect:
      rows:
        - {currency_code: GBP, currency_value: 0.8, decimal_places: 2}

  - name: a_coupons_rule_is_the_hash_that_the_loaders_store
    description: The first 32 digits of the SHA-256 of "coupon" and the code in lower case.
    model: stg_opencart__order_totals
    given:
      - input: source('opencart', 'order_total')
        rows: [{code: coupon, title: Coupon (TEN)}, {code: coupon, title: Discount}, {code: reward}]
    expect:
      rows: [{rule_key: 64a2e11b380e51103697b778a41ba633}, {rule_key: null}, {rule_key: points}]

  - name: the_sku_is_a_product_code_from_4_1
    model: stg_opencart__products
    given:
      - {input: "source('opencart', 'product')", rows: [{product_id: 1}, {product_id: 2, sku: OLD-2}]}
      - input: source('opencart', 'product_code')
        rows: [{product_id: 1, code: EAN, value: "4006381333931"}, {product_id: 1, code: SKU, value: K-1}]
    expect:
      rows: [{product_id: 1, sku: K-1}, {product_id: 2, sku: OLD-2}]

  - name: either_paypal_extension_shows_a_partial_refund
    model: stg_opencart__paypal_transactions
    given:
      - input: source('opencart', 'paypal_checkout_integration_order')
        rows:
          - {order_id: 1, transaction_id: A, transaction_status: partially_refunded}
          - {order_id: 2, transaction_id: B, transaction_status: refunded}
      - input: source('opencart', 'paypal_order')
        rows: [{paypal_order_id: 1, order_id: 3, total: 100}, {paypal_order_id: 2, order_id: 4, total: 100}]
      - input: source('opencart', 'paypal_order_transaction')
        rows:
          - {paypal_order_id: 1, transaction_id: C, amount: 100}
          - {paypal_order_id: 1, transaction_id: D, amount: -5}
          - {paypal_order_id: 2, transaction_id: E, amount: -100}
    expect:
      rows:
        - {order_id: 1, transaction_id: A, is_partly_refunded: true}
        - {order_id: 2, transaction_id: B, is_partly_refunded: false}
        - {order_id: 3, transaction_id: C, is_partly_refunded: true}
        - {order_id: 3, transaction_id: D, is_partly_refunded: true}
        - {order_id: 4, transaction_id: E, is_partly_refunded: false}
