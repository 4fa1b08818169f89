"""The whole demo, built on several targets from the same sources."""

import sqlite3
from contextlib import closing
from datetime import datetime

import yaml

from starloom.setup.demo import write_demo
from support.workspace import Driver

HISTORY = ("monthly_close", "fct_order_changes", "dim_customer_history", "dim_branch_history")
CHANGES = {
    "shop": """
        insert into oc_order select 9001, store_id, customer_id, email, 'It''s \\ 😀 ', payment_method,
            shipping_country, shipping_method, 12.3456, 5, 'GBP', 0.79, '2023-12-31 10:00:00', date_modified, ip,
            payment_code, invoice_prefix, 7
        from oc_order limit 1;
        insert into oc_order_total values (90001, 3, 'coupon', -3.33, 'Купон (лето)');
        update oc_order set order_status_id = 11, payment_country = 'GERMANY' where order_id in (5, 6);
        update oc_order_product set order_id = 7 where order_id = 8;
        update oc_currency set value = value * 1.01;
        delete from oc_order where order_id in (9, 10);
        delete from oc_order_history where order_id = 11""",
    "uk": """
        update oc_return set return_status_id = 3, return_action_id = 2, quantity = 2;
        update oc_currency set decimal_place = 0 where code = 'EUR';
        delete from oc_coupon where coupon_id = 1;
        delete from oc_order where order_id = 5""",
    "sales": """
        insert into sale values (9001, 1, 1, 1, '2024-02-29', 100.01);
        update car set cost = cost + 0.01 where idcar < 5;
        update branch set name = printf('%.300c', 'x') where idbranch = 1;
        delete from sale where idsale = 3""",
    "crm": "update customer set idcategory = 3 - idcategory where idcustomer < 4",
    "retail": "insert into SKU values ('w1', 'Lower case'); update ORDERS set SKUs = 'w1, W1,\"' where OrderID = 1",
    "factory": "insert into SweetProductionTable values ('toffee ', 1), ('toffee ', 1);"
    "delete from SweetProductionTable where rowid < 3",
}


def without_load_times(tables):
    """Each workspace loads at a time of its own, so the tables of history have True in the place of a time.

    The rows are then sorted again, since either of two shops can have loaded first.
    """
    for name in HISTORY:
        rows = (tuple(isinstance(value, datetime) or value for value in row) for row in tables[f"marts.{name}"])
        tables[f"marts.{name}"] = sorted(rows, key=lambda row: [(value is None, value) for value in row])
    return tables


def assert_targets_agree(folder, *targets):
    """Builds, changes the sources, and builds again. Gives the workspaces."""
    write_demo(folder / "sources", orders=400)
    config = yaml.safe_load((folder / "sources/starloom.yml").read_text())
    config["sources"]["rates"] = {"path": "demo/rates.csv"}
    (rates := folder / "sources/demo/rates.csv").write_text("date,currency,units_per_eur\n2024-01-02,UAH,42\n")
    workspaces = [Driver(folder / target) for target in ("duckdb", *targets)]
    for ws in workspaces:
        ws.configure(**config, target=ws.folder.name)
        (ws.folder / "demo").symlink_to(folder / "sources/demo")
        ws.write(".starloom/hash.key", "0123456789abcdef")

    def run_and_compare(may_be_empty):
        assert {ws.run().status for ws in workspaces} == {"published"}
        expected, *others = (without_load_times(ws.published()) for ws in workspaces)
        assert len(expected) > 30 and {name for name, rows in expected.items() if not rows} <= may_be_empty
        for found in others:
            assert list(found) == list(expected)
            for table, rows in expected.items():
                assert found[table] == rows, table
        return expected

    before = run_and_compare({"marts.fct_order_changes"})
    for name, script in CHANGES.items():
        with closing(sqlite3.connect(folder / f"sources/demo/{name}.db")) as db:
            db.executescript(script)
    rates.write_text(rates.read_text() + "2024-03-01,USD,1.5\n")
    payroll = folder / "sources/demo/employees.csv"
    payroll.write_bytes(payroll.read_bytes().replace(b"to be agreed", b"1,50"))
    after = run_and_compare(set())
    assert sum(before[table] != after[table] for table in before) > 14
    return workspaces
