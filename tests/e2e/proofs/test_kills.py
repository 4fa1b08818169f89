"""Kills runs at named points, and at random moments. `make soak` does the second a hundred times."""

import csv
import json
import os
import re
import time
from random import Random

from support.business import Shop
from support.kills import killed_at
from support.replay import FreshWorkspace

KILLS = int(os.environ.get("STARLOOM_KILLS", 3))
TIES = """
with accounted as (
    select order_id, total_stored from marts.fct_orders
    union all select order_id, total_stored from marts.fct_unconfirmed_orders
)
select (select count(*) from accounted) = count(*),
    (select sum(total_stored) from accounted) = sum(total),
    (select sum(revenue_eur) from marts.fct_orders) = (select sum(revenue_eur) from marts.daily_sales)
from (select 'opencart' as shop, * from raw.opencart__order union all by name select 'uk' as shop, * from raw.uk__order)
where (shop, order_id::text) not in (
    select source, record from audit.problems where table_name = 'order' and reason like 'impossible%'
)
"""
# On a server, raw can be ahead of what readers see, so the marts are compared with each other.
MARTS_AGREE = """
select (select count(*) from marts.fct_orders) = sum(orders),
    (select sum(revenue_eur) from marts.fct_orders) = sum(revenue_eur),
    (select sum(revenue_eur) from marts.dim_shop_customers) = sum(revenue_eur)
from marts.daily_sales
"""


def test_a_killed_run_leaves_a_whole_warehouse_and_the_next_one_heals(ws, mariadb, target):
    chance = Random(7)
    shop = Shop(ws, mariadb, chance)
    ws.configure(**ws.config, **target)
    ws.run()
    fresh = FreshWorkspace(ws)
    ws.call("status")
    shop.change_several_things()
    started = time.monotonic()
    ws.call("run")
    duration = time.monotonic() - started

    killed = 0
    while killed < KILLS:
        shop.change_several_things()
        with ws.start("run") as run:
            time.sleep(chance.uniform(0.05, 1) * duration)
            run.kill()
        killed += run.returncode < 0
        # A run that ended before its kill shows that the machine is less busy than it was.
        duration *= 1 if run.returncode < 0 else 0.7
        if target:
            with ws.runner().warehouse.reading(*set(re.findall(r"marts\.\w+", MARTS_AGREE))) as db:
                assert db.sql(MARTS_AGREE).fetchall() == [(True, True, True)]
        else:
            assert ws.rows(TIES) == [(True, True, True)]
        if killed % 5 == 0 or killed == KILLS:
            ws.run()
            fresh.assert_equal()


# Each point is a moment, a function, and whether readers have the new rows by then.
POINTS = [
    ("after", "loaders.landing.sync._sync_tables", False),  # before the landing's commit
    ("after", "starloom.run.load.Loader.load", False),
    ("after", "starloom.transform.dbt.Dbt.build", False),
    ("after", "starloom.warehouse.state.BuildState.prune", False),
    ("before", "starloom.warehouse.publications.Publications.add", False),
    ("after", "starloom.warehouse.publications.Publications.add", False),  # on record, but not yet renamed
    ("after", "starloom.warehouse.state.BuildState.publish", True),
    ("after", "starloom.outputs.tabular.write_csv", True),  # the first export's draft
    ("after", "starloom.outputs.exports.appending.Appender.append", True),
]


def test_a_kill_at_each_step_leaves_the_old_or_the_new_and_the_next_run_heals(ws, retail):
    def published():
        return sorted(ws.rows("select order_id::text, status from marts.status_report"))

    def exported(name):
        rows = csv.DictReader((ws.folder / name).read_text("utf-8-sig").splitlines())
        return sorted((row["order_id"], row["status"]) for row in rows)

    exports = [{"path": "all.csv"}, {"path": "new.csv", "append": True}]
    ws.configure(**ws.config, exports=[{"model": "status_report", **each} for each in exports])
    ws.run()
    for order, (moment, function, is_published) in enumerate(POINTS, 3):
        point, old = f"{moment} {function}", published()
        new = sorted([*old, (str(order), "New")])
        retail.sql(f"insert into ORDERS values ({order}, 'K', 'East', null)")
        retail.sql(f"insert into ORDER_STATUS (OrderID, Status) values ({order}, 'New')")
        killed_at(ws, moment, function, "run")
        assert published() == (new if is_published else old), point
        assert exported("all.csv") in (old, new), point
        assert not json.loads(ws.call("status", "--json"))["damage"], point

        ws.run()
        assert published() == exported("all.csv") == exported("new.csv") == new, point
    assert "equal a fresh computation" in ws.call("verify")
