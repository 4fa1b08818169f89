"""A run costs what changed: the rows that each merge rewrites do not grow with the shop, or with the shops."""

# Three orders on a day of their own, in both shops. The first has no currency_value, and so takes the shop's own.
NEW_DAY = """
insert into oc_order (order_id, customer_id, total, order_status_id, currency_code, currency_value, date_added)
values (9001, 9001, 10, 5, 'CHF', 0, '2026-02-02'), (9002, 9002, 20, 5, 'CHF', 0.9, '2026-02-02'),
    (9003, 9002, 30, 5, 'EUR', 0.9, '2026-02-02');
insert into oc_order_history values (90001, 9003, 5, '2026-02-02');
insert into oc_order_total (order_total_id, order_id, code, value)
values (90001, 9001, 'sub_total', 10), (90002, 9001, 'total', 10);
insert into oc_product values (99, 'KW-099', '', 10, 1, 0);
insert into oc_product_description values (99, 1, 'Knife');
insert into oc_product_to_category values (99, 3);
insert into oc_order_product values (90001, 9001, 99, 'Knife', 'KW-099', 1, 10, 10, 0)
"""
WORK = """
merge                           rate  currencies   catalogue   refunds
int_journal__grants              6/0         6/0           -       6/0
int_shop__closed_revenue           -           -           -       2/2
int_shop__currency_places          -        10/0           -         -
int_shop__daily_entries          2/2         2/1           -       3/2
int_shop__daily_rates            2/1           -           -       2/0
int_shop__daily_totals           2/2         2/1           -       3/2
int_shop__discount_rules           -           -        48/0         -
int_shop__invoiced_taxes           -         2/1           -       5/1
int_shop__invoices                 -         2/1           -       2/1
int_shop__order_changes            -           -           -       1/1
int_shop__order_details            -           -           -       2/0
int_shop__order_events             -           -           -       4/4
int_shop__order_sequence         6/0         2/0           -       6/2
int_shop__orders                 6/4         2/1           -       4/2
int_shop__partial_refunds          -           -           -       1/1
int_shop__returned_lines           -           -           -       1/1
int_shop__returns                  -           -           -       1/1
int_shop__status_events            -           -           -       3/3
int_shop__tax_entries            4/2         2/1           -       6/2
dim_products                    92/0        92/0        92/2      92/1
dim_shop_customers               4/4         2/1           -       4/2
fct_journal                      2/2         2/2           -       4/2
fct_order_changes                2/2         2/1           -       3/2
fct_order_lines                  2/2         2/1           -       2/1
fct_order_status_changes           -           -           -       2/0
fct_orders                       4/4         2/1           -       4/2
fct_returns                        -           -           -       1/1
fct_sales_ledger                 4/4         2/1           -       6/2
product_sales                    2/2         2/1         2/1       1/1
vat_return                       4/2         4/1           -       4/1
"""
"""The rows that each change makes each merge reconsider, and rewrite.

But for the rate, which serves both shops, each change is in the first. The rows rewritten are then just those that
this shop has alone and with 30 orders, so none is the other's. A count that is changed here must hold for that too.
A merge does reconsider the other shop's row of an id that it follows. Those of the catalogue, the currencies and
granted credit reconsider all their rows.
"""


def work_done(ws, mariadb, orders):
    """For each change, {merge: "rows reconsidered/rows rewritten"} of the merges that looked at any row."""
    shop = mariadb.database().fill("shop.db", orders)
    other = mariadb.database().fill("uk.db", 30)
    other.sql("insert into oc_currency values (4, 'CHF', 0.88, 2)")
    for each in (shop, other):
        each.sql(NEW_DAY)
    ws.write("rates.csv", "date,currency,units_per_eur\n")
    shops = {"opencart": {"url": shop.url()}, "uk": {"kind": "opencart", "url": other.url()}}
    ws.configure(sources=shops | {"rates": {"path": "rates.csv"}})
    ws.run()

    def run():
        before = ws.builds()
        ws.run()
        merges = {name: build for name, build in ws.builds().items() if build.rows_reconsidered is not None}
        counts = {name: f"{b.rows_reconsidered}/{b.rows_rewritten}" for name, b in merges.items() if b != before[name]}
        return {name: count for name, count in counts.items() if count != "0/0"}

    ws.write("rates.csv", "date,currency,units_per_eur\n2026-02-01,CHF,2\n")
    work = {"rate": run()}
    shop.sql("update oc_currency set value = value * 1.01")
    work["currencies"] = run()
    shop.sql(
        "update oc_product_description set name = 'Cleaver' where product_id = 99;"
        "insert into oc_category values (9, 1); insert into oc_category_description values (9, 1, 'Sale');"
        "update oc_product_to_category set category_id = 9 where product_id = 13 and category_id > 1"
    )
    work["catalogue"] = run()
    shop.sql(
        "update oc_order set order_status_id = 11 where order_id = 9003;"
        "insert into oc_return values (9001, 9001, 99, 1, 1, '2026-02-03', 'KW-099', 3, 1, '2026-02-03')"
    )
    work["refunds"] = run()
    return work


def test_the_rows_that_a_change_touches_do_not_grow_with_the_shop_and_are_its_own(ws, mariadb):
    (_, *changes), *rows = map(str.split, WORK.strip().splitlines())
    expected = {change: {row[0]: row[n] for row in rows if row[n] != "-"} for n, change in enumerate(changes, 1)}
    assert work_done(ws, mariadb, 3000) == expected
