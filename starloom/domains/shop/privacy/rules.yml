# What `starloom add` leaves in an OpenCart database when other tables of it are added as a source of the user's own.
# starloom/setup/add/databases/privacy.py describes the fields.
kind: opencart
refusal: "whole_shop_refused"
note: "personal_columns_left_out"

# Tables that give OpenCart away, with columns that they have in every version.
known_by:
  order: [order_id, store_id, order_status_id, currency_value]
  setting: [setting_id, store_id, key, value, serialized]
  customer: [customer_id, customer_group_id, store_id, firstname, telephone, newsletter]
  address: [address_id, customer_id, firstname, address_1, zone_id]
  user: [user_id, user_group_id, username, firstname, ip]

refused_tables: [
  order, order_product, order_total, order_voucher, order_history, order_status, product, product_description,
  product_to_category, category, category_description, return, return_reason, currency, store, language, setting
]

# The columns that are about a person, or that let somebody in.
personal_patterns:
  - (first|last|user|to|from)_?name|^author$|company
  - e_?mail|telephone|^fax$|address_\d|city|postcode
  - (^|_)ip$|user_agent
  - comment|message|custom_field|^(data|cart|wishlist|enquiry|key|setting)$
  - bank_|paypal|^(tax|cheque)$

# These codes are a gift voucher, reset a password or confirm a request.
personal_columns: [voucher.code, customer.code, user.code, gdpr.code]
