"""A closed month keeps the revenue at which it was published, whatever the user's models are called."""

import sqlite3
from contextlib import closing

from support.shops import ORDER

SHOP = ORDER.format(p="oc_", engine="").replace(" engine ", "") + (
    "insert into oc_order (order_id, total, order_status_id, currency_code, date_added)"
    " values (1, 100, 5, 'EUR', '2017-06-10')"
)


def test_a_model_of_the_users_called_monthly_close_is_never_taken_for_starlooms(ws):
    def run(**options):
        ws.configure(sources={"opencart": {"url": "sqlite:///shop.db", **options}})
        assert not ws.run().notes

    with closing(sqlite3.connect(ws.folder / "shop.db")) as shop:
        shop.executescript(SHOP)
    ws.write("models/monthly_close.sql", "select 1 as step")
    run()
    run(status_classes={5: "cancelled"})
    june = "select revenue_at_close, revenue, difference from marts.starloom_monthly_close where month(month_start) = 6"
    assert ws.rows(f"{june} and year(month_start) = 2017") == [(100, 0, -100)]
