"""MySQL as a source. The data is small, since the server may run under emulation."""

from datetime import datetime
from decimal import Decimal

import pytest
from support.backups import TEXTS, awkward_table, mysqldump
from support.loader import CATALOG, Loader, table, with_meta

from loaders.databases.mysql import binlog
from loaders.errors import LoadError
from loaders.landing.extract import keyed_hash
from starloom.setup.add import add_source
from starloom.workspace.folder import Workspace


def numbers(count, key="primary key"):
    return (
        f"create table t (id int {key}, n int); set cte_max_recursion_depth = {count}; insert into t"
        f" with recursive s (id) as (select 1 union all select id + 1 from s where id < {count}) select id, 1 from s"
    )


def test_awkward_values_land_exactly_and_the_same_from_mysqldump(mysql, tmp_path):
    script, described = awkward_table()
    source = mysql.database(script)
    live = Loader(tmp_path, described, url=source.url())
    live.load()
    assert [row[-1] for row in live.rows()] == [*TEXTS, None]
    assert live.rows()[0][1:9] == (
        *(0, 42, Decimal("-1e-12"), 0.1 + 0.2, Decimal("0.7846"), 0),
        *(None, datetime(2024, 6, 1, 6, 30, 0, 1)),
    )
    assert live.load().read == 0, "the server and the loader must agree on each row's hash"
    for options in ((), ("--hex-blob", "--complete-insert", "--single-transaction")):
        (tmp_path / "t.sql").write_bytes(mysqldump(source, *options, dump=mysql.dump))
        backup = Loader(tmp_path, described, path="t.sql")
        backup.load()
        assert (backup.rows(), backup.problems()) == (live.rows(), [])


@pytest.mark.parametrize(("definition", "key"), [("primary key", "id"), ("", "id"), ("", "")])
def test_later_loads_read_only_what_changed(mysql, tmp_path, definition, key):
    source = mysql.database(numbers(2000, definition))
    # A user with no global privilege gets another error for a function that is missing.
    source.sql(f"create user {source.name}@'127.0.0.1'; grant select on t to {source.name}@'127.0.0.1'")
    for url in (source.url(), f"mysql://{source.name}@127.0.0.1:{source.port}/{source.name}"):
        loader = Loader(tmp_path, table("id bigint, n bigint", key), url=url)
        loader.load()
        assert loader.load().read == 0
        source.sql("update t set n = n + 1 where id = 7; delete from t order by id desc limit 1")
        assert 0 < loader.load().read < 200
        assert loader.rows() == source.sql("select * from t order by id")


@pytest.mark.parametrize("changes", ["binlog", "watermark"])
def test_changes_by_binlog_and_by_watermark(mysql, tmp_path, monkeypatch, changes):
    monkeypatch.setattr(binlog, "DECODED_FROM_ROWS", 1)
    source = mysql.database(numbers(100))
    loader = Loader(tmp_path, table("id bigint, n bigint", watermark="n"), url=source.url("replica"), changes=changes)
    loader.load()
    loader.load()
    source.sql("update t set n = 2 where id = 7; insert into t values (101, 3)")
    result = loader.load()
    assert (result.method, result.inserted, result.updated) == (changes, 1, 1)


def test_what_must_not_leave_the_server(mysql, tmp_path):
    source = mysql.database(
        "create table t (id int primary key, code text, title text, email text);"
        "insert into t values (1, 'tax', 'VAT', ' Zoë@Example.com'), (2, 'voucher', 'X1', ''), (3, 'other', 'a', 'b')"
    )
    described = table("id bigint, code varchar, title varchar, email varchar", filter={"code": ["tax", "voucher"]})
    described = with_meta(with_meta(described, "email", keyed_hash=True), "title", only_where={"code": ["tax"]})
    loader = Loader(tmp_path, described, url=source.url())
    loader.load()
    hashed = keyed_hash("0123456789abcdef", "zoë@example.com")
    assert (loader.rows(), loader.load().read) == ([(1, "tax", "VAT", hashed), (2, "voucher", None, None)], 0)


def test_max_execution_time_is_named(mysql, tmp_path):
    source = mysql.database(numbers(3) + "; create view slow as select id, n from t where sleep(30) = 0")
    limited = source.url() + "?init_command=set max_execution_time = 2000"
    assert Loader(tmp_path, table("id bigint, n bigint"), url=limited).load().succeeded == 3
    with pytest.raises(LoadError, match="The server's max_execution_time is too short"):
        Loader(tmp_path, table("id bigint, n bigint", name="slow"), url=limited).load()


def test_a_shop_is_added_and_lands_the_same_from_its_backup(mysql, ws):
    shop = mysql.database().fill("shop.db", 50)
    ws.write("shop.sql", mysqldump(shop, dump=mysql.dump))
    ws.configure(sources={})
    assert add_source(Workspace(ws.folder), "opencart", shop.url(), [], write=False).previews[0].rows
    live, backup = (
        Loader(ws.folder, CATALOG["opencart"], **where) for where in ({"url": shop.url()}, {"path": "*.sql"})
    )
    assert live.load().succeeded == backup.load().succeeded == 50
    for each in CATALOG["opencart"].tables:
        assert backup.rows(each.name) == live.rows(each.name)
