models:
  - name: stg_opencart__orders
    description: One row per order or unconfirmed checkout, with its customer key and with text made plain.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: order_id
        description: "{{ doc('order_id') }}"
      - name: store_id
        description: "{{ doc('store_id') }}"
      - name: customer_key
        description: "{{ doc('customer_key') }}"
      - name: is_guest
        description: "{{ doc('is_guest') }}"
      - name: ordered_at
        description: "{{ doc('ordered_at') }}"
      - name: order_date
        description: "{{ doc('order_date') }}"
      - name: order_status_id
        description: "{{ doc('order_status_id') }}"
      - name: currency_code
        description: "{{ doc('currency_code') }}"
      - name: currency_value
        description: "{{ doc('currency_value') }}"
      - name: shop_rate_currency_code
        description: "{{ doc('shop_rate_currency_code') }}"
      - name: total_stored
        description: "{{ doc('total_stored') }}"
      - name: has_impossible_total
        description: "{{ doc('has_impossible_total') }}"
      - name: payment_method
        description: "{{ doc('payment_method') }}"
      - name: shipping_method
        description: "{{ doc('shipping_method') }}"
      - name: country
        description: "{{ doc('country') }}"
      - name: shipping_country
        description: "{{ doc('shipping_country') }}"
      - name: payment_code
        description: "{{ doc('payment_code') }}"
      - name: invoice_number
        description: "{{ doc('invoice_number') }}"
  - name: stg_opencart__order_lines
    description: One row per order line, with the tax for the whole line.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: order_line_id
        description: "{{ doc('order_line_id') }}"
      - name: order_id
        description: "{{ doc('order_id') }}"
      - name: product_id
        description: "{{ doc('product_id') }}"
      - name: product_name
        description: "{{ doc('line_product_name') }}"
      - name: model
        description: "{{ doc('line_model') }}"
      - name: quantity
        description: "{{ doc('quantity') }}"
      - name: net_stored
        description: Price times quantity, in the catalogue's unit.
      - name: tax_stored
        description: The tax on the whole line, in the catalogue's unit.
      - name: is_impossible
        description: "{{ doc('is_impossible') }}"
  - name: stg_opencart__order_totals
    description: One row per line of an order's totals, sorted into goods, discount, shipping, tax, prepaid, other and total.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: order_total_id
        description: OpenCart's id for the row.
      - name: order_id
        description: "{{ doc('order_id') }}"
      - name: part
        description: "`goods`, `discount`, `shipping`, `tax`, `prepaid`, `other` or `total`."
      - name: amount_stored
        description: "{{ doc('amount_stored') }}"
      - name: is_coupon
        description: Whether the row is a coupon's.
      - name: coupon_code
        description: "{{ doc('coupon_code') }}"
      - name: rule_key
        description: "{{ doc('rule_key') }}"
      - name: tax_name
        description: "{{ doc('tax_name') }}"
      - name: is_impossible
        description: "{{ doc('is_impossible') }}"
  - name: stg_opencart__vouchers_sold
    description: One row per gift voucher sold.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: order_voucher_id
        description: OpenCart's id for the voucher sold.
      - name: order_id
        description: "{{ doc('order_id') }}"
      - name: amount_stored
        description: "{{ doc('amount_stored') }}"
  - name: stg_opencart__order_history
    description: One row per entry in an order's history.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: order_history_id
        description: "{{ doc('history_id') }}"
      - name: order_id
        description: "{{ doc('order_id') }}"
      - name: order_status_id
        description: "{{ doc('order_status_id') }}"
      - name: changed_at
        description: "{{ doc('changed_at') }}"
  - name: stg_opencart__status_names
    description: One row per order status and language.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: order_status_id
        description: "{{ doc('order_status_id') }}"
      - name: language_id
        description: "{{ doc('language_id') }}"
      - name: order_status
        description: The name in that language.
  - name: stg_opencart__products
    description: One row per product in the catalogue.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: product_id
        description: "{{ doc('product_id') }}"
      - name: model
        description: "{{ doc('model') }}"
      - name: sku
        description: "{{ doc('sku') }}"
      - name: price
        description: "{{ doc('price') }}"
      - name: stock
        description: "{{ doc('stock') }}"
      - name: takes_points
        description: Whether reward points can pay for it.
  - name: stg_opencart__product_names
    description: One row per product and language.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: product_id
        description: "{{ doc('product_id') }}"
      - name: language_id
        description: "{{ doc('language_id') }}"
      - name: product_name
        description: The name in that language.
  - name: stg_opencart__product_categories
    description: One row per product and category that it is in.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: product_id
        description: "{{ doc('product_id') }}"
      - name: category_id
        description: "{{ doc('category_id') }}"
  - name: stg_opencart__categories
    description: One row per category.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: category_id
        description: "{{ doc('category_id') }}"
      - name: parent_id
        description: The category above it. NULL for a top one.
  - name: stg_opencart__category_names
    description: One row per category and language.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: category_id
        description: "{{ doc('category_id') }}"
      - name: language_id
        description: "{{ doc('language_id') }}"
      - name: category
        description: The name in that language.
  - name: stg_opencart__returns
    description: One row per return.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: return_id
        description: "{{ doc('return_id') }}"
      - name: order_id
        description: "{{ doc('return_order') }}"
      - name: product_id
        description: "{{ doc('return_product') }}"
      - name: quantity
        description: "{{ doc('return_quantity') }}"
      - name: has_impossible_quantity
        description: Whether the quantity equals its type's maximum.
      - name: return_reason_id
        description: "{{ doc('return_reason_id') }}"
      - name: model
        description: "{{ doc('return_model') }}"
      - name: status_entry
        description: Its status, as an `entry` of `stg_opencart__return_names`. NULL for none.
      - name: action_entry
        description: Its action, in the same way. NULL while there is none.
      - name: modified_at
        description: When it was last edited.
      - name: returned_at
        description: "{{ doc('returned_at') }}"
  - name: stg_opencart__return_reasons
    description: One row per return reason and language.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: return_reason_id
        description: "{{ doc('return_reason_id') }}"
      - name: language_id
        description: "{{ doc('language_id') }}"
      - name: reason
        description: The name in that language.
  - name: stg_opencart__currencies
    description: One row per currency code, with the value that the shop gives it today.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: currency_code
        description: "{{ doc('rate_currency') }}"
      - name: currency_value
        description: Units of the currency for one unit of the catalogue, by the shop's own rate of today.
      - name: decimal_places
        description: The places to which invoices round it, up to the 4 that OpenCart stores. NULL where it is not known.
  - name: stg_opencart__stores
    description: One row per store besides the default one.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: store_id
        description: "{{ doc('store_id') }}"
      - name: store
        description: "{{ doc('store') }}"
  - name: stg_opencart__languages
    description: One row per language.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: language_id
        description: "{{ doc('language_id') }}"
      - name: language_code
        description: The language's code, in lower case.
  - name: stg_opencart__settings
    description: One row per copied setting of the default store.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: setting_name
        description: The setting's key.
      - name: setting_value
        description: Its value, as OpenCart stores it.
  - name: stg_opencart__contacts
    description: One row per order, with who placed it. Empty unless `contacts` is on.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: order_id
        description: "{{ doc('order_id') }}"
      - name: name
        description: "{{ doc('order_name') }}"
      - name: email
        description: "{{ doc('order_email') }}"
  - name: stg_opencart__order_versions
    description: One row per version of an order's total, status, currency and date.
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
      - name: order_status_id
        description: "{{ doc('order_status_id') }}"
      - name: currency_code
        description: "{{ doc('currency_code') }}"
      - name: currency_value
        description: "{{ doc('currency_value') }}"
      - name: shop_rate_currency_code
        description: "{{ doc('shop_rate_currency_code') }}"
      - name: total_stored
        description: "{{ doc('total_stored') }}"
      - name: has_impossible_total
        description: "{{ doc('has_impossible_total') }}"
