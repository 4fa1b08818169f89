"""A run costs what changed: the rows that each merge rewrites do not grow with the shop."""

# Three orders in francs on a day of their own. The first has no currency_value, and so takes the shop's present one.
NEW_DAY = """
insert into oc_order (order_id, customer_id, total, order_status_id, currency_code, currency_value, date_added)
values (9001, 9001, 10, 5, 'CHF', 0, '2026-02-02'), (9002, 9002, 20, 5, 'CHF', 0.9, '2026-02-02'),
    (9003, 9002, 30, 5, 'EUR', 0.9, '2026-02-02');
insert into oc_order_history values (90001, 9003, 5, '2026-02-02');
insert into oc_order_total (order_total_id, order_id, code, value)
values (90001, 9001, 'sub_total', 10), (90002, 9001, 'total', 10);
insert into oc_order_product values (90001, 9001, 1, 'Knife', 'KW-001', 1, 10, 10, 0)
"""
WORK = {
    "a new rate": {
        "int_shop__daily_rates": (2, 1),
        "int_shop__orders": (3, 2),
        "int_shop__order_sequence": (3, 0),
        "int_shop__daily_totals": (1, 1),
        "fct_orders": (2, 2),
        "fct_order_lines": (1, 1),
        "fct_order_changes": (1, 1),
        "dim_shop_customers": (2, 2),
        "dim_products": (1, 0),
    },
    "refreshed currencies": {
        "int_shop__orders": (1, 1),
        "int_shop__order_sequence": (1, 0),
        "int_shop__daily_totals": (1, 1),
        "fct_orders": (1, 1),
        "fct_order_lines": (1, 1),
        "fct_order_changes": (1, 1),
        "dim_shop_customers": (1, 1),
        "dim_products": (1, 0),
    },
    "a renamed product and a new category": {"int_shop__product_categories": (44, 1), "dim_products": (2, 2)},
    "a refund": {
        "int_shop__order_details": (1, 0),
        "int_shop__daily_rates": (2, 0),
        "int_shop__orders": (1, 1),
        "int_shop__order_sequence": (2, 1),
        "int_shop__closed_revenue": (2, 2),
        "int_shop__order_changes": (1, 1),
        "int_shop__daily_totals": (2, 2),
        "fct_orders": (1, 1),
        "fct_order_status_changes": (1, 0),
        "fct_order_changes": (2, 1),
        "dim_shop_customers": (1, 1),
    },
}
"""What each change costs a shop of 30 orders. A count that is changed here must hold for that size too."""


def work_done(ws, mariadb, orders):
    """For each change, {merge: (rows reconsidered, rows rewritten)} of the merges that looked at any row."""
    shop = mariadb.database().fill("shop.db", orders)
    shop.sql(NEW_DAY)
    ws.write("rates.csv", "date,currency,units_per_eur\n")
    ws.configure(sources={"opencart": {"url": shop.url()}, "rates": {"path": "rates.csv"}})
    ws.run()

    def run():
        before = ws.builds()
        ws.run()
        merges = {name: build for name, build in ws.builds().items() if name.startswith(("int_", "dim_", "fct_"))}
        counts = {name: (b.rows_reconsidered, b.rows_rewritten) for name, b in merges.items() if b != before[name]}
        return {name: count for name, count in counts.items() if count != (0, 0)}

    ws.write("rates.csv", "date,currency,units_per_eur\n2026-02-01,CHF,2\n")
    work = {"a new rate": run()}
    shop.sql("update oc_currency set value = value * 1.01")
    work["refreshed currencies"] = run()
    shop.sql(
        "update oc_product_description set name = 'Cleaver' where product_id = 1;"
        "insert into oc_category values (9, 1); insert into oc_category_description values (9, 1, 'Sale');"
        "update oc_product_to_category set category_id = 9 where product_id = 2 and category_id > 1"
    )
    work["a renamed product and a new category"] = run()
    shop.sql("update oc_order set order_status_id = 11 where order_id = 9003")
    work["a refund"] = run()
    return work


def test_the_rows_that_a_change_touches_do_not_grow_with_the_shop(ws, mariadb):
    assert work_done(ws, mariadb, 3000) == WORK
