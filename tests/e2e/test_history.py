"""History: the versions that the landing step keeps, and the months that close on them."""

from datetime import datetime
from random import Random

import pytest
from support.loader import Loader, table
from support.shops import empty_shop

from loaders.errors import LoadError
from starloom.common.errors import SourcesError
from starloom.domains.shop import loading

CLOSE = "select month(month_start), revenue_at_close, revenue, difference from marts.monthly_close order by 1"


def test_the_history_gives_back_each_load_as_it_was(tmp_path):
    chance, rows, seen = Random(1), {}, {}
    loader = Loader(
        tmp_path, table("id bigint, grade varchar, note varchar", history=("grade",), may_empty=True), path="t.csv"
    )
    for _ in range(40):
        for key in chance.sample(range(8), chance.randint(0, 3)):
            rows[key] = (chance.choice(("a", "b", None)), str(chance.random()))
        if rows and chance.random() < 0.4:
            del rows[chance.choice(list(rows))]
        lines = (f"{key},{grade or ''},n{note}\n" for key, (grade, note) in rows.items())
        (tmp_path / "t.csv").write_text("id,grade,note\n" + "".join(lines))
        loader.load(full_refresh=chance.random() < 0.2)
        [(moment,)] = loader.sql("select synced_at from raw._tables where table_name = 's__t__history'")
        seen[moment] = sorted((key, grade) for key, (grade, _) in rows.items())

    for moment, expected in seen.items():
        valid = f"_valid_from <= '{moment}' and coalesce(_valid_to > '{moment}', true)"
        assert loader.sql(f"select id, grade from raw.s__t__history where {valid} order by id") == expected
    assert not loader.sql("""
        from raw.s__t__history earlier join raw.s__t__history later using (id)
        where earlier._valid_to = later._valid_from and earlier.grade is not distinct from later.grade""")
    assert loader.db.sql("from raw.s__t__history").columns == ["id", "grade", "_valid_from", "_valid_to"]


def test_a_refused_load_leaves_no_version_and_a_changed_list_loses_none(tmp_path):
    def load(content, *history):
        (tmp_path / "t.csv").write_text("id,a,b\n" + content)
        loader.source = Loader(tmp_path, table("id bigint, a bigint, b bigint", history=history)).source
        loader.load()
        return loader.sql(
            "select * exclude (_valid_from, _valid_to), _valid_to is null from raw.s__t__history order by _valid_from"
        )

    loader = Loader(tmp_path, table("id bigint"), path="t.csv")
    assert load("1,5,6\n", "a") == [(1, 5, True)]
    with pytest.raises(LoadError, match="allow-mass-delete"):
        load("", "a")
    assert load("1,5,6\n", "b") == [(1, 5, None, False), (1, None, 6, True)]


def test_a_month_closes_at_the_first_good_load_that_is_due_and_shows_what_moves_it(ws, mariadb, monkeypatch):
    def add_order(number, day, total):
        columns = "order_id, total, order_status_id, currency_code, date_added"
        shop.sql(f"insert into oc_order ({columns}) values ({number}, {total}, 5, 'EUR', '2024-{day}')")

    def run_on(day, **options):
        monkeypatch.setattr(loading, "utc_now", lambda: datetime.fromisoformat(f"2024-{day}"))
        return ws.run(**options)

    shop = mariadb.database(empty_shop(details=False))
    for number, day in enumerate(("02-10", "03-10", "03-11", "03-12", "03-13"), start=1):
        add_order(number, day, 100)
    ws.configure(sources={"opencart": {"url": shop.url()}})
    run_on("04-05")
    assert ws.rows(CLOSE) == [(2, 100, 100, 0), (3, None, 400, None)]

    shop.sql("rename table oc_order to away")
    with pytest.raises(SourcesError):
        run_on("04-06")
    assert ws.rows(CLOSE)[1] == (3, None, 400, None)
    shop.sql("rename table away to oc_order")
    run_on("04-06")
    assert ws.rows(CLOSE)[1] == (3, 400, 400, 0)

    shop.sql(
        "update oc_order set order_status_id = 11 where order_id = 2; update oc_order set total = 90 where order_id = 5"
    )
    ws.load()
    shop.sql(
        "delete from oc_order where order_id = 3; update oc_order set date_added = '2024-02-01' where order_id = 4"
    )
    shop.sql("update oc_order set total = 80 where order_id = 5")
    add_order(6, "03-31", 30)
    for full_refresh in (False, True):
        run_on("04-07", full_refresh=full_refresh)
        assert ws.rows(CLOSE) == [(2, 100, 200, 100), (3, 400, 110, -290)]
        assert ws.rows(
            "select order_id, revenue_before, revenue_after, what_happened from marts.fct_order_changes"
            " order by order_id, seen_at, month_start"
        ) == [
            (2, 100, 0, "refunded"),
            (3, 100, 0, "deleted"),
            (4, 0, 100, "moved from another month"),
            (4, 100, 0, "moved to another month"),
            (5, 100, 90, "amount changed"),
            (5, 90, 80, "amount changed"),
            (6, 0, 30, "late order"),
        ]


def test_a_new_rate_or_status_class_moves_a_closed_month_and_leaves_its_close(ws, mariadb):
    def run(usd, classes, currency="EUR", **options):
        shop_options, rates = {"url": shop.url(), "status_classes": classes}, {"fixed": {"USD": usd}}
        ws.configure(currency=currency, sources={"opencart": shop_options, "rates": rates})
        ws.run(**options)
        changes = "select order_id, difference, what_happened from marts.fct_order_changes order by 1"
        return ws.rows(CLOSE), ws.rows(changes)

    shop = mariadb.database(empty_shop(details=False))
    shop.sql("""
        insert into oc_order (order_id, total, order_status_id, currency_code, currency_value, date_added)
        values (1, 100, 5, 'USD', 1, '2024-03-10'), (2, 10, 17, 'EUR', 1, '2024-03-11')""")
    assert run(0.9, {17: "open"}) == ([(3, 100, 100, 0)], [])
    assert ws.run().status == "unchanged"
    assert run(0.8, {17: "open"}) == ([(3, 100, 90, -10)], [(None, -10, "restated")])
    assert run(0.9, {17: "open"}) == ([(3, 100, 100, 0)], [])

    shop.sql("update oc_order set order_status_id = 11 where order_id = 1")
    moved = ([(3, 100, 0, -100)], [(1, -80, "refunded"), (None, -20, "restated")])
    assert run(0.8, {17: "cancelled"}) == run(0.8, {17: "cancelled"}, full_refresh=True) == moved
    ws.call("verify")
    assert run(0.8, {17: "cancelled"}, "USD") == ([(3, 100, 0, -100)], [(1, -100, "refunded")])
