sources:
  - name: opencart
    description: An OpenCart shop, version 1.5 to 4.1. Only these columns leave it.
    loader: starloom
    schema: "{{ target.schema }}"
    config:
      meta:
        domain: shop
        prefixed: true
        starloom_labels:
          name: Shop
          kind: shop
          title: Your OpenCart shop
          hint: A backup of it, or its database. It gives sales, products, tax and coupons.
          rank: 1
          file_help: In OpenCart's admin, open Backup / Restore, tick every table, and save the file. An export from phpMyAdmin will do too.
      loaded_at_query: "{{ starloom.synced_at(this) }}"
      freshness:
        warn_after: {count: 1, period: day}
    tables:
      - name: order
        identifier: opencart__order
        description: Orders and unconfirmed checkouts. Amounts are in the catalogue's unit, not in `currency_code`.
        config:
          meta:
            starloom_labels: {name: orders}
            key: [order_id]
            watermark: date_modified
            created_column: date_added
            recency_columns: [order_id, date_added, date_modified]
            history: [total, order_status_id, currency_code, currency_value, date_added]
        columns:
          - {name: order_id, data_type: bigint, description: "{{ doc('order_id') }}"}
          - {name: store_id, data_type: bigint, description: "{{ doc('store_id') }}"}
          - {name: customer_id, data_type: bigint, description: 0 for every guest.}
          - name: email_hash
            data_type: varchar
            description: A keyed hash of the lower-cased email. The email itself is not copied.
            config:
              meta: {from: email, keyed_hash: true, optional: true}
          - name: payment_country
            data_type: varchar
            description: The country of the billing address.
            config: {meta: {optional: true}}
          - name: payment_method
            data_type: varchar
            description: The payment method's name. JSON from 4.0.2.
            config: {meta: {optional: true}}
          - name: payment_code
            data_type: varchar
            description: The payment method's code. Gone from 4.0.2.
            config: {meta: {optional: true}}
          - name: shipping_country
            data_type: varchar
            description: "{{ doc('shipping_country') }}"
            config: {meta: {optional: true}}
          - name: shipping_method
            data_type: varchar
            description: The shipping method's name. JSON from 4.0.2.
            config: {meta: {optional: true}}
          - {name: total, data_type: "decimal(15,4)", description: "{{ doc('total_stored') }}"}
          - {name: order_status_id, data_type: bigint, description: 0 for a checkout that was never confirmed.}
          - {name: currency_code, data_type: varchar, description: "{{ doc('currency_code') }}"}
          - {name: currency_value, data_type: "decimal(15,8)", description: Units of `currency_code` for one catalogue unit.}
          - name: invoice_prefix
            data_type: varchar
            description: The text before the invoice's number.
            config: {meta: {optional: true}}
          - name: invoice_no
            data_type: bigint
            description: The invoice's number. 0 until one is made.
            config: {meta: {optional: true}}
          - {name: date_added, data_type: timestamp, description: The shop's local time.}
          - name: date_modified
            data_type: timestamp
            description: When it was last edited. Not every change sets it.
            config: {meta: {optional: true}}

      - name: order__history
        identifier: opencart__order__history
        description: Each version of what decides an order's revenue.
        config:
          meta: {key: [order_id, _valid_from]}
        columns:
          - {name: order_id, data_type: bigint, description: "{{ doc('order_id') }}"}
          - {name: total, data_type: "decimal(15,4)", description: "{{ doc('total_stored') }}"}
          - {name: order_status_id, data_type: bigint, description: "{{ doc('order_status_id') }}"}
          - {name: currency_code, data_type: varchar, description: "{{ doc('currency_code') }}"}
          - {name: currency_value, data_type: "decimal(15,8)", description: "{{ doc('currency_value') }}"}
          - {name: date_added, data_type: timestamp, description: "When it was entered, in the shop's local time."}
          - {name: _valid_from, data_type: timestamp, description: "{{ doc('version_from') }}"}
          - {name: _valid_to, data_type: timestamp, description: "{{ doc('version_to') }}"}

      - name: contact
        identifier: opencart__contact
        description: "The name and the email on each order. Copied only with `contacts: true`."
        config:
          meta: {from: order, key: [order_id], only_with: contacts}
        columns:
          - {name: order_id, data_type: bigint, description: "{{ doc('order_id') }}"}
          - {name: firstname, data_type: varchar, description: The shopper's first name.}
          - {name: lastname, data_type: varchar, description: The shopper's last name.}
          - {name: email, data_type: varchar, description: The shopper's email.}

      - name: order_product
        identifier: opencart__order_product
        description: Order lines, before coupons. An edit of the order re-creates them under new ids.
        config:
          meta: {key: [order_product_id], optional: true, starloom_labels: {name: order lines, record: Order line}}
        columns:
          - {name: order_product_id, data_type: bigint, description: "{{ doc('order_line_id') }}"}
          - {name: order_id, data_type: bigint, description: "{{ doc('order_id') }}"}
          - {name: product_id, data_type: bigint, description: "{{ doc('product_id') }}"}
          - {name: name, data_type: varchar, description: "{{ doc('line_product_name') }}"}
          - {name: model, data_type: varchar, description: "{{ doc('line_model') }}", config: {meta: {optional: true}}}
          - {name: quantity, data_type: bigint, description: "{{ doc('quantity') }}"}
          - {name: total, data_type: "decimal(15,4)", description: Price times quantity.}
          - {name: tax, data_type: "decimal(15,4)", description: For one unit.}

      - name: order_total
        identifier: opencart__order_total
        description: The parts of an order's total.
        config:
          meta: {key: [order_total_id], optional: true, starloom_labels: {name: order totals}}
        columns:
          - {name: order_total_id, data_type: bigint, description: OpenCart's id for the row.}
          - {name: order_id, data_type: bigint, description: "{{ doc('order_id') }}"}
          - name: code
            data_type: varchar
            description: "What the row is, such as `sub_total`, `shipping` or `tax`."
            config: {meta: {optional: true}}
          - {name: value, data_type: "decimal(15,4)", description: "{{ doc('amount_stored') }}"}
          - name: title
            data_type: varchar
            description: Copied for coupons and taxes alone, since a voucher's title holds a code that can be spent.
            config:
              meta: {optional: true, only_where: {code: [coupon, tax]}}

      - name: order_voucher
        identifier: opencart__order_voucher
        description: Gift vouchers sold. They are in the sub-total but have no line. OpenCart 4.1 has no such table.
        config:
          meta: {key: [order_voucher_id], optional: true}
        columns:
          - {name: order_voucher_id, data_type: bigint, description: OpenCart's id for the voucher sold.}
          - {name: order_id, data_type: bigint, description: "{{ doc('order_id') }}"}
          - {name: amount, data_type: "decimal(15,4)", description: "{{ doc('amount_stored') }}"}

      - name: order_history
        identifier: opencart__order_history
        description: Every status that an order was given, also by comments and edits.
        config:
          meta: {key: [order_history_id], optional: true, recency_columns: [order_history_id, date_added]}
        columns:
          - {name: order_history_id, data_type: bigint, description: "{{ doc('history_id') }}"}
          - {name: order_id, data_type: bigint, description: "{{ doc('order_id') }}"}
          - {name: order_status_id, data_type: bigint, description: "{{ doc('order_status_id') }}"}
          - {name: date_added, data_type: timestamp, description: "When it was entered, in the shop's local time."}

      - name: order_status
        identifier: opencart__order_status
        description: Status names, per language.
        config:
          meta: {key: [order_status_id, language_id], optional: true, starloom_labels: {name: order statuses, record: Status}}
        columns:
          - {name: order_status_id, data_type: bigint, description: "{{ doc('order_status_id') }}"}
          - {name: language_id, data_type: bigint, description: "{{ doc('language_id') }}"}
          - {name: name, data_type: varchar, description: The name in that language.}

      - name: product
        identifier: opencart__product
        description: The products in the catalogue today.
        config:
          meta: {key: [product_id], optional: true, starloom_labels: {name: products}}
        columns:
          - {name: product_id, data_type: bigint, description: "{{ doc('product_id') }}"}
          - {name: model, data_type: varchar, description: "{{ doc('model') }}"}
          - {name: sku, data_type: varchar, description: "{{ doc('sku') }}", config: {meta: {optional: true}}}
          - name: price
            data_type: "decimal(15,4)"
            description: "{{ doc('price') }}"
            config: {meta: {optional: true}}
          - {name: points, data_type: bigint, description: Its price in points., config: {meta: {optional: true}}}
          - {name: quantity, data_type: bigint, description: "{{ doc('stock') }}", config: {meta: {optional: true}}}

      - name: product_description
        identifier: opencart__product_description
        description: Product names, per language.
        config:
          meta: {key: [product_id, language_id], optional: true, starloom_labels: {name: product names}}
        columns:
          - {name: product_id, data_type: bigint, description: "{{ doc('product_id') }}"}
          - {name: language_id, data_type: bigint, description: "{{ doc('language_id') }}"}
          - {name: name, data_type: varchar, description: The name in that language.}

      - name: product_to_category
        identifier: opencart__product_to_category
        description: A product can be in several categories.
        config:
          meta: {key: [product_id, category_id], optional: true, starloom_labels: {name: products in categories}}
        columns:
          - {name: product_id, data_type: bigint, description: "{{ doc('product_id') }}"}
          - {name: category_id, data_type: bigint, description: "{{ doc('category_id') }}"}

      - name: category
        identifier: opencart__category
        description: The category tree.
        config:
          meta: {key: [category_id], optional: true, starloom_labels: {name: categories}}
        columns:
          - {name: category_id, data_type: bigint, description: "{{ doc('category_id') }}"}
          - {name: parent_id, data_type: bigint, description: The category above it. 0 for a top one.}

      - name: category_description
        identifier: opencart__category_description
        description: Category names, per language.
        config:
          meta: {key: [category_id, language_id], optional: true, starloom_labels: {name: category names}}
        columns:
          - {name: category_id, data_type: bigint, description: "{{ doc('category_id') }}"}
          - {name: language_id, data_type: bigint, description: "{{ doc('language_id') }}"}
          - {name: name, data_type: varchar, description: The name in that language.}

      - name: return
        identifier: opencart__return
        description: Returns. They hold a quantity and no money.
        config:
          meta: {key: [return_id], optional: true, recency_columns: [date_added], starloom_labels: {name: returns}}
        columns:
          - {name: return_id, data_type: bigint, description: "{{ doc('return_id') }}"}
          - {name: order_id, data_type: bigint, description: "{{ doc('order_id') }}"}
          - name: product_id
            data_type: bigint
            description: "{{ doc('product_id') }}"
            config: {meta: {optional: true}}
          - name: quantity
            data_type: bigint
            description: "{{ doc('return_quantity') }}"
            config: {meta: {optional: true}}
          - name: return_reason_id
            data_type: bigint
            description: "{{ doc('return_reason_id') }}"
            config: {meta: {optional: true}}
          - {name: model, data_type: varchar, description: As it was typed., config: {meta: {optional: true}}}
          - {name: return_status_id, data_type: bigint, description: Its status., config: {meta: {optional: true}}}
          - {name: return_action_id, data_type: bigint, description: 0 for none yet., config: {meta: {optional: true}}}
          - {name: date_modified, data_type: timestamp, description: Its last edit., config: {meta: {optional: true}}}
          - {name: date_added, data_type: timestamp, description: "When it was entered, in the shop's local time."}

      - name: return_reason
        identifier: opencart__return_reason
        description: Return reasons, per language.
        config:
          meta: {key: [return_reason_id, language_id], optional: true, starloom_labels: {name: reasons for returns}}
        columns:
          - {name: return_reason_id, data_type: bigint, description: "{{ doc('return_reason_id') }}"}
          - {name: language_id, data_type: bigint, description: "{{ doc('language_id') }}"}
          - {name: name, data_type: varchar, description: The name in that language.}

      - name: currency
        identifier: opencart__currency
        description: The shop's currencies. Its own rates of today matter only for an order whose `currency_value` is 0.
        config:
          meta: {key: [currency_id], optional: true, starloom_labels: {name: currencies}}
        columns:
          - {name: currency_id, data_type: bigint, description: OpenCart's id for the currency.}
          - {name: code, data_type: varchar, description: The currency's ISO code.}
          - {name: value, data_type: "decimal(15,8)", description: Its units for one unit of the catalogue.}
          - name: decimal_place
            data_type: varchar
            description: The places to which invoices round its amounts.
            config:
              meta: {optional: true}

      - name: store
        identifier: opencart__store
        description: The stores besides the default one.
        config:
          meta: {key: [store_id], optional: true, starloom_labels: {name: stores}}
        columns:
          - {name: store_id, data_type: bigint, description: "{{ doc('store_id') }}"}
          - {name: name, data_type: varchar, description: "{{ doc('store') }}"}

      - name: language
        identifier: opencart__language
        description: The shop's languages.
        config:
          meta: {key: [language_id], optional: true, starloom_labels: {name: languages}}
        columns:
          - {name: language_id, data_type: bigint, description: "{{ doc('language_id') }}"}
          - {name: code, data_type: varchar, description: The language's code.}

      - name: setting
        identifier: opencart__setting
        description: Seven settings. The table also holds passwords, so the query to the shop asks for these keys alone.
        config:
          meta:
            starloom_labels: {name: settings}
            key: [setting_id]
            optional: true
            filter:
              key:
                - config_admin_language
                - config_language_admin
                - config_complete_status
                - config_complete_status_id
                - config_processing_status
                - config_order_status_id
                - config_void_status_id
        columns:
          - {name: setting_id, data_type: bigint, description: OpenCart's id for the setting.}
          - {name: store_id, data_type: bigint, description: "{{ doc('store_id') }}", config: {meta: {optional: true}}}
          - {name: key, data_type: varchar, description: The setting's name.}
          - {name: value, data_type: varchar, description: The value as OpenCart stores it.}

      - name: product_code
        identifier: opencart__product_code
        description: Codes such as the SKU and the EAN, from OpenCart 4.1.0.1.
        config:
          meta: {key: [product_code_id], optional: true, may_empty: true, starloom_labels: {name: product codes}}
        columns:
          - {name: product_code_id, data_type: bigint, description: The row's id.}
          - {name: product_id, data_type: bigint, description: The product.}
          - {name: code, data_type: varchar, description: The kind of code., config: {meta: {optional: true}}}
          - {name: value, data_type: varchar, description: The code itself.}

      - name: return_status
        identifier: opencart__return_status
        description: The names of a return's statuses, per language.
        config:
          meta: {key: [return_status_id, language_id], optional: true, starloom_labels: {name: return statuses}}
        columns:
          - {name: return_status_id, data_type: bigint, description: The status.}
          - {name: language_id, data_type: bigint, description: The language.}
          - {name: name, data_type: varchar, description: Its name in that language.}

      - name: return_action
        identifier: opencart__return_action
        description: The names of a return's actions, per language.
        config:
          meta: {key: [return_action_id, language_id], optional: true, starloom_labels: {name: return actions}}
        columns:
          - {name: return_action_id, data_type: bigint, description: The action.}
          - {name: language_id, data_type: bigint, description: The language.}
          - {name: name, data_type: varchar, description: Its name in that language.}

      - name: return_history
        identifier: opencart__return_history
        description: The statuses that a return was given. One that is set in the return's form leaves no row.
        config:
          meta: {key: [return_history_id], optional: true, starloom_labels: {name: history of returns}}
        columns:
          - {name: return_history_id, data_type: bigint, description: The row's id.}
          - {name: return_id, data_type: bigint, description: The return.}
          - {name: return_status_id, data_type: bigint, description: The status that it got.}
          - {name: date_added, data_type: timestamp, description: The shop's local time.}

      - name: coupon
        identifier: opencart__coupon
        description: The coupons as they are defined today.
        config:
          meta:
            key: [coupon_id]
            history: [code_hash, type, discount, shipping]
            optional: true
            may_empty: true
            starloom_labels: {name: coupons}
        columns:
          - {name: coupon_id, data_type: bigint, description: The coupon.}
          - name: code_hash
            data_type: varchar
            description: >
              A hash by which an order's coupon is found. The code can be spent, and is not copied. The hash's key is
              public, since SQL must compute it from an order's title, so a short code could be guessed from it.
            config:
              meta: {from: code, keyed_hash: coupon}
          - {name: type, data_type: varchar, description: P for a percentage and F for a fixed amount.}
          - {name: discount, data_type: "decimal(15,4)", description: The percentage or the amount.}
          - {name: shipping, data_type: bigint, description: 1 if it also makes the shipping free.}

      - name: coupon__history
        identifier: opencart__coupon__history
        description: Each version of a coupon.
        config:
          meta: {key: [coupon_id, _valid_from]}
        columns:
          - {name: coupon_id, data_type: bigint, description: The coupon.}
          - {name: code_hash, data_type: varchar, description: As in the table itself.}
          - {name: type, data_type: varchar, description: P for a percentage and F for a fixed amount.}
          - {name: discount, data_type: "decimal(15,4)", description: The percentage or the amount.}
          - {name: shipping, data_type: bigint, description: 1 if it also makes the shipping free.}
          - {name: _valid_from, data_type: timestamp, description: When a load first saw this version.}
          - {name: _valid_to, data_type: timestamp, description: When a load saw it change or go.}

      - name: coupon_product
        identifier: opencart__coupon_product
        description: The products to which a coupon is limited.
        config:
          meta:
            key: [coupon_product_id]
            history: [coupon_id, product_id]
            optional: true
            may_empty: true
            starloom_labels: {name: products of coupons}
        columns:
          - {name: coupon_product_id, data_type: bigint, description: The row's id.}
          - {name: coupon_id, data_type: bigint, description: The coupon.}
          - {name: product_id, data_type: bigint, description: The product.}

      - name: coupon_product__history
        identifier: opencart__coupon_product__history
        description: When a coupon listed a product.
        config:
          meta: {key: [coupon_product_id, _valid_from]}
        columns:
          - {name: coupon_product_id, data_type: bigint, description: The row's id.}
          - {name: coupon_id, data_type: bigint, description: The coupon.}
          - {name: product_id, data_type: bigint, description: The product.}
          - {name: _valid_from, data_type: timestamp, description: When a load first saw this version.}
          - {name: _valid_to, data_type: timestamp, description: When a load saw it change or go.}

      - name: coupon_category
        identifier: opencart__coupon_category
        description: The categories to which a coupon is limited, each with its subcategories.
        config:
          meta:
            key: [coupon_id, listed_id]
            history: [category_id]
            optional: true
            may_empty: true
            starloom_labels: {name: categories of coupons}
        columns:
          - {name: coupon_id, data_type: bigint, description: The coupon.}
          - name: listed_id
            data_type: bigint
            description: The category again, since a history needs a column that is not in the key.
            config:
              meta: {from: category_id}
          - {name: category_id, data_type: bigint, description: The category.}

      - name: coupon_category__history
        identifier: opencart__coupon_category__history
        description: When a coupon listed a category.
        config:
          meta: {key: [coupon_id, listed_id, _valid_from]}
        columns:
          - {name: coupon_id, data_type: bigint, description: The coupon.}
          - {name: listed_id, data_type: bigint, description: As in the table itself.}
          - {name: category_id, data_type: bigint, description: The category.}
          - {name: _valid_from, data_type: timestamp, description: When a load first saw this version.}
          - {name: _valid_to, data_type: timestamp, description: When a load saw it change or go.}

      - name: tax_rate
        identifier: opencart__tax_rate
        description: The tax rates of today. An order has only their names.
        config:
          meta:
            key: [tax_rate_id]
            history: [name, rate, type]
            optional: true
            may_empty: true
            starloom_labels: {name: tax rates}
        columns:
          - {name: tax_rate_id, data_type: bigint, description: The rate.}
          - {name: name, data_type: varchar, description: Several rates can have one name.}
          - {name: rate, data_type: "decimal(15,4)", description: The percentage or the amount.}
          - {name: type, data_type: varchar, description: P for a percentage and F for a fixed amount.}

      - name: tax_rate__history
        identifier: opencart__tax_rate__history
        description: Each version of a tax rate.
        config:
          meta: {key: [tax_rate_id, _valid_from]}
        columns:
          - {name: tax_rate_id, data_type: bigint, description: The rate.}
          - {name: name, data_type: varchar, description: Several rates can have one name.}
          - {name: rate, data_type: "decimal(15,4)", description: The percentage or the amount.}
          - {name: type, data_type: varchar, description: P for a percentage and F for a fixed amount.}
          - {name: _valid_from, data_type: timestamp, description: When a load first saw this version.}
          - {name: _valid_to, data_type: timestamp, description: When a load saw it change or go.}

      - name: customer_transaction
        identifier: opencart__customer_transaction
        description: Store credit that was granted or spent.
        config:
          meta: {key: [customer_transaction_id], optional: true, starloom_labels: {name: store credit}}
        columns:
          - {name: customer_transaction_id, data_type: bigint, description: The row's id.}
          - {name: order_id, data_type: bigint, description: "The order, or 0 for what an admin granted."}
          - {name: amount, data_type: "decimal(15,4)", description: Negative where it was spent.}
          - {name: date_added, data_type: timestamp, description: The shop's local time.}

      - name: paypal_checkout_integration_order
        identifier: opencart__paypal_checkout_integration_order
        description: The payments of the PayPal extension that comes with OpenCart.
        config:
          meta:
            key: [order_id, transaction_id]
            optional: true
            may_empty: true
            starloom_labels: {name: PayPal payments}
        columns:
          - {name: order_id, data_type: bigint, description: The order.}
          - name: transaction_id
            data_type: varchar
            description: PayPal's id for the payment.
            config:
              meta: {optional: true}
          - name: transaction_status
            data_type: varchar
            description: Such as completed or partially_refunded.
            config:
              meta: {optional: true}

      # Other extensions use these two names for other columns, so none is required, and there is no key.
      - name: paypal_order
        identifier: opencart__paypal_order
        description: The orders that were paid by PayPal Express, up to OpenCart 3.0.3.8.
        config:
          meta: {optional: true, may_empty: true, starloom_labels: {name: PayPal Express orders}}
        columns:
          - {name: paypal_order_id, data_type: bigint, description: The row's id., config: {meta: {optional: true}}}
          - {name: order_id, data_type: bigint, description: The order., config: {meta: {optional: true}}}
          - {name: total, data_type: "decimal(15,4)", description: As charged., config: {meta: {optional: true}}}

      - name: paypal_order_transaction
        identifier: opencart__paypal_order_transaction
        description: PayPal Express's transactions. Refunds are negative. PayPal's replies are never copied.
        config:
          meta: {optional: true, may_empty: true, starloom_labels: {name: PayPal Express transactions}}
        columns:
          - {name: paypal_order_id, data_type: bigint, description: Its order's row., config: {meta: {optional: true}}}
          - {name: transaction_id, data_type: varchar, description: PayPal's id., config: {meta: {optional: true}}}
          - {name: amount, data_type: "decimal(15,4)", description: As charged., config: {meta: {optional: true}}}
