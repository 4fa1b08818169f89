models:
  - name: int_shop__orders
    description: >
      One row per order or unconfirmed checkout, with its status class and its conversions. An order is impossible if a
      quantity, an amount or its `currency_value` equals its type's maximum, an amount reaches 100,000,000,000,000 as
      stored, charged or converted, its `currency_value` is negative, or its date is before 1971 or 62 days or more
      after the start of the present month.
    data_tests:
      - starloom.unique_integer:
          arguments: {columns: [shop, order_id]}
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: order_id
        description: "{{ doc('order_id') }}"
        data_tests: [not_null]
      - name: store_id
        description: "{{ doc('store_id') }}"
      - name: customer_key
        description: "{{ doc('customer_key') }}"
      - name: is_guest
        description: "{{ doc('is_guest') }}"
      - name: name
        description: "{{ doc('order_name') }}"
      - name: email
        description: "{{ doc('order_email') }}"
      - name: ordered_at
        description: "{{ doc('ordered_at') }}"
      - name: order_date
        description: "{{ doc('order_date') }}"
      - name: order_status_id
        description: "{{ doc('order_status_id') }}"
      - name: invalid_reason
        description: >
          `date`, `currency value` or `amount`, where the order has one that no shop can mean. It is then in no mart,
          and is a problem.
      - name: is_confirmed
        description: "Whether it is in `fct_orders`: it has a status, is no voided checkout, and is not impossible."
      - name: was_sold
        description: Whether it is confirmed, and has ever been a sale. Such orders are in the ledger.
      - name: is_revenue
        description: "{{ doc('is_revenue') }}"
      - name: order_status
        description: "{{ doc('order_status') }}"
      - name: status_class
        description: "{{ doc('status_class') }}"
      - name: is_status_settled
        description: "{{ doc('is_status_settled') }}"
      - name: payment_method
        description: "{{ doc('payment_method') }}"
      - name: payment_code
        description: "{{ doc('payment_code') }}"
      - name: shipping_method
        description: "{{ doc('shipping_method') }}"
      - name: country
        description: "{{ doc('country') }}"
      - name: shipping_country
        description: "{{ doc('shipping_country') }}"
      - name: invoice_number
        description: "{{ doc('invoice_number') }}"
      - name: currency_code
        description: "{{ doc('currency_code') }}"
      - name: total_stored
        description: "{{ doc('total_stored') }}"
      - name: prepaid_stored
        description: "{{ doc('prepaid_stored') }}"
      - name: vouchers_stored
        description: "{{ doc('vouchers_stored') }}"
      - name: refunded_charged
        description: Its partial refunds, as charged and with tax. 0 for an order that is no revenue.
      - name: charged_per_stored
        description: The `currency_value` that applies. NULL for an impossible order.
      - name: total_charged
        description: "{{ doc('total_charged') }}"
      - name: eur_rate
        description: "{{ doc('eur_rate') }}"
      - name: eur_rate_date
        description: "{{ doc('eur_rate_date') }}"
      - name: eur_rate_origin
        description: "{{ doc('eur_rate_origin') }}"
      - name: eur_multiplier
        description: A stored amount times this, divided by `eur_divisor`, is in EUR.
      - name: eur_divisor
        description: "{{ doc('eur_divisor') }}"
      - name: total_eur
        description: "{{ doc('total_eur') }}"
      - name: revenue_eur
        description: "{{ doc('order_revenue_eur') }}"
      - name: reporting_currency
        description: "{{ doc('reporting_currency') }}"
      - name: multiplier
        description: A stored amount times this, divided by `divisor`, is in the reporting currency.
      - name: reporting_per_charged
        description: A charged amount times this, divided by `divisor`, is in the reporting currency.
      - name: divisor
        description: "{{ doc('divisor') }}"
      - name: total
        description: "{{ doc('total') }}"
      - name: revenue
        description: "{{ doc('order_revenue') }}"
      - name: unadjusted_revenue
        description: "{{ doc('unadjusted_revenue') }}"
      - name: revenue_stored
        description: "{{ doc('revenue_stored') }}"
      - name: revenue_charged
        description: "{{ doc('revenue_charged') }}"
