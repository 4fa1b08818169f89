models:
  - name: stg_opencart__coupon_versions
    description: One row per version of a coupon.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: coupon_id
        description: "{{ doc('coupon_id') }}"
      - name: valid_from
        description: "{{ doc('version_from') }}"
      - name: valid_to
        description: "{{ doc('version_to') }}"
      - name: coupon_hash
        description: The hash of its code, which is the `rule_key` of the orders that used it.
      - name: is_percentage
        description: Whether `discount` is a percentage, and not a fixed amount.
      - name: discount
        description: "{{ doc('rule_discount') }}"
      - name: has_free_shipping
        description: "{{ doc('has_free_shipping') }}"
  - name: stg_opencart__coupon_limits
    description: One row per product or category to which a coupon was limited, and span of time.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: coupon_id
        description: "{{ doc('coupon_id') }}"
      - name: valid_from
        description: "{{ doc('version_from') }}"
      - name: valid_to
        description: "{{ doc('version_to') }}"
      - name: product_id
        description: The product. NULL in the row of a category.
      - name: category_id
        description: The category. NULL in the row of a product.
  - name: stg_opencart__tax_rates
    description: One row per name and rate that the shop has listed since its first load.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: tax_name
        description: "{{ doc('tax_name') }}"
      - name: is_fixed
        description: Whether it is a fixed amount, and not a percentage.
      - name: rate
        description: The percentage, or the amount in the catalogue's unit.
  - name: stg_opencart__return_names
    description: One row per language and status or action that a return can have.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: entry
        description: "{{ doc('return_entry') }}"
      - name: language_id
        description: "{{ doc('language_id') }}"
      - name: name
        description: The name in that language.
  - name: stg_opencart__return_history
    description: One row per entry in a return's history.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: return_history_id
        description: OpenCart's id for the entry.
      - name: return_id
        description: "{{ doc('return_id') }}"
      - name: status_entry
        description: The status that it got, as an `entry` of `stg_opencart__return_names`.
      - name: changed_at
        description: When it got the status, in the shop's local time.
  - name: stg_opencart__store_credit
    description: One row per grant or use of store credit.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: transaction_id
        description: OpenCart's id for the row.
      - name: order_id
        description: The order that spent it, or for which it was granted. NULL for most grants.
      - name: amount_stored
        description: In the catalogue's unit. A grant is positive, and spending is negative.
      - name: entered_at
        description: When it was entered, in the shop's local time.
  - name: stg_opencart__paypal_transactions
    description: One row per transaction that one of OpenCart's PayPal extensions has recorded.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: order_id
        description: "{{ doc('order_id') }}"
      - name: transaction_id
        description: PayPal's id for it. PayPal Express lists refunds too.
      - name: is_partly_refunded
        description: Whether a part of the order's payment, and not all, was refunded.
