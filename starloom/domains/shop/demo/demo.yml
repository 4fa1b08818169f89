# files/costs.csv is the owner's list of costs, in dollars but for the classic wok. It lacks KW-008, and knives cost
# more from the second year.
position: 10
generated:
  shop.db:
    tables: tables.sql
    scripts: [main_shop.sql, catalogue.sql, checkouts.sql, statuses.sql, bills.sql, orders.sql, returns.sql]
  uk.db:
    tables: tables.sql
    scripts: [uk_shop.sql, catalogue.sql, checkouts.sql, statuses.sql, bills.sql, orders.sql, returns.sql]
    orders_per_record: 10
  refunds.csv: {scripts: [refunds.sql]}
before_first_run: # The load closes the past months, and the refund then moves one of them.
  load: [opencart]
  then: {shop.db: late_refund.sql}
headlines:
  Shop orders: count(*) from fct_orders
  Net sales, USD: sum(net_sales) from daily_sales
  Shop revenue with tax, USD: sum(revenue) from fct_orders
  Orders without a rate, left out of that: count(*) - count(revenue) from fct_orders
  Margin on goods: sum(margin) from product_sales
  Goods with no cost, left out of that: sum(revenue_without_cost) from product_sales
  Checkouts never confirmed: count(*) from fct_unconfirmed_orders
commands:
  - starloom query "select shop, entry_type, sum(net_sales) from fct_sales_ledger group by 1, 2 order by 1, 3 desc"
