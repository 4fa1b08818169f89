# files/costs.csv is the owner's list of costs, in dollars. It lacks KW-008, and knives cost more from the second year.
position: 10
headlines:
  Shop orders: count(*) from fct_orders
  Shop revenue, USD: sum(revenue) from fct_orders
  Orders without a rate, left out of that: count(*) - count(revenue) from fct_orders
  Margin on goods: sum(margin) from product_sales
  Goods with no cost, left out of that: sum(revenue_without_cost) from product_sales
  Checkouts never confirmed: count(*) from fct_unconfirmed_orders
commands:
  - starloom query "select country, round(sum(revenue)) from fct_orders group by 1 order by 2 desc"

# A `weight` is how often an entry is picked, beside the others of its list.
markets:
  - {country: Germany, currency: EUR, vat_percent: 19, weight: 230}
  - {country: United States, currency: USD, vat_percent: 0, weight: 200}
  - {country: United Kingdom, currency: GBP, vat_percent: 20, weight: 150}
  - {country: France, currency: EUR, vat_percent: 20, weight: 120}
  - {country: Netherlands, currency: EUR, vat_percent: 21, weight: 90}
  - {country: Spain, currency: EUR, vat_percent: 21, weight: 60}
  - {country: Switzerland, currency: CHF, vat_percent: 8, weight: 55}
  - {country: Sweden, currency: SEK, vat_percent: 25, weight: 50}
  - {country: Poland, currency: PLN, vat_percent: 23, weight: 43}
  - {country: Ukraine, currency: UAH, vat_percent: 0, weight: 2} # The ECB has no rate for it.
payments:
  - {method: Card, code: card, weight: 3}
  - {method: PayPal, code: paypal, weight: 2}
  # As OpenCart 4 writes it.
  - {method: '{"code":"bank_transfer.bank_transfer","name":"Bank transfer"}', code: "", weight: 1}
# The statuses that an order goes through. tables.sql has their names.
histories:
  - {statuses: [], weight: 7} # A checkout that is never confirmed.
  - {statuses: [16], weight: 2} # The same, voided when the shopper started again.
  - {statuses: [1, 5], weight: 42} # Pending, complete.
  - {statuses: [1, 3, 5], weight: 33} # Pending, shipped, complete.
  - {statuses: [1, 2], weight: 3} # Pending, processing.
  - {statuses: [1, 18], weight: 1} # Pending, with the engraver.
  - {statuses: [1, 7], weight: 4} # Pending, canceled.
  - {statuses: [1, 17], weight: 2} # Pending, cancelled by customer.
  - {statuses: [10], weight: 2} # Failed.
  - {statuses: [1, 5, 11], weight: 4} # Pending, complete, refunded.
coupons: [WELCOME10, welcome10, SPRING, NEWSLETTER]
