models:
  - name: stg_opencart__orders
    description: One row per order or unconfirmed checkout, with its customer key and with text made plain.
  - name: stg_opencart__order_lines
    description: One row per order line, with the tax for the whole line.
  - name: stg_opencart__order_totals
    description: One row per line of an order's totals, sorted into goods, discount, shipping, tax, other and total.
  - name: stg_opencart__vouchers_sold
    description: One row per gift voucher sold.
  - name: stg_opencart__order_history
    description: One row per entry in an order's history.
  - name: stg_opencart__status_names
    description: One row per order status and language.
  - name: stg_opencart__products
    description: One row per product in the catalogue.
  - name: stg_opencart__product_names
    description: One row per product and language.
  - name: stg_opencart__product_categories
    description: One row per product and category that it is in.
  - name: stg_opencart__categories
    description: One row per category.
  - name: stg_opencart__category_names
    description: One row per category and language.
  - name: stg_opencart__returns
    description: One row per return.
  - name: stg_opencart__return_reasons
    description: One row per return reason and language.
  - name: stg_opencart__currencies
    description: One row per currency code, with the value that the shop gives it today.
  - name: stg_opencart__languages
    description: One row per language.
  - name: stg_opencart__settings
    description: One row per copied setting of the default store.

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
      rows: [{part: discount}, {part: discount}, {part: other}, {part: other}, {part: other}, {part: goods}]

  - name: a_currency_listed_twice_counts_once
    model: stg_opencart__currencies
    given:
      - input: source('opencart', 'currency')
        rows:
          - {currency_id: 1, code: GBP, value: 0.6}
          - {currency_id: 2, code: GBP, value: 0.8}
    expect:
      rows:
        - {currency_code: GBP, currency_value: 0.8}
