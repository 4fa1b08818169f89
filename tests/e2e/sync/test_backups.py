"""Backups that real tools made, against the live database that they were made of."""

import gzip
import subprocess
from decimal import Decimal

import pytest
from support.backups import TEXTS, awkward_table, mysqldump, opencart_backup, shop_backup
from support.loader import CATALOG, Loader, table

from loaders.errors import LoadError, SettingError
from starloom.setup.add import add_source
from starloom.workspace.folder import Workspace

OTHER_OBJECTS = """;
create table `o'dd; name` (`a)b` int comment 'it''s; (', twice int as (`a)b` * 2), place point);
insert into `o'dd; name` (`a)b`, place) values (1, point(1, 2));
create view v as select id, '*/ ;' as mark from t;
create trigger logged after insert on t for each row begin /* don't */ insert into `o'dd; name` values (); end;
create procedure emptied() begin truncate table t; insert into t (id) values (1); end
"""


def loaded(folder, *tables, **options):
    loader = Loader(folder, *tables, **options)
    loader.load()
    return loader


@pytest.fixture(scope="module")
def awkward(mariadb):
    script, described = awkward_table()
    return mariadb.database(script + OTHER_OBJECTS), described


@pytest.fixture(scope="module")
def shop(mariadb):
    database = mariadb.database().fill("shop.db", 30)
    database.sql(
        "insert into oc_setting (setting_id, `key`, value) values (900, 'config_mail_smtp_password', 'CANARY');"
        "create table oc_customer (customer_id int primary key, customer_group_id int, store_id int, firstname text,"
        " telephone text, newsletter int); insert into oc_customer values (1, 1, 0, 'CANARY', 'CANARY', 1)"
    )
    return database


@pytest.mark.parametrize(
    "options",
    [
        "--routines",
        "--hex-blob --complete-insert --skip-extended-insert",
        "--compact --replace",
        "--databases --add-drop-database --insert-ignore",
        "--no-create-info --complete-insert --hex-blob --skip-triggers",
        "--compatible=ansi --no-autocommit --default-character-set=utf8mb4",
    ],
)
def test_awkward_values_land_as_from_the_database(awkward, tmp_path, options):
    source, described = awkward
    (tmp_path / "t.sql").write_bytes(mysqldump(source, *options.split()))
    live, backup = loaded(tmp_path, described, url=source.url()), loaded(tmp_path, described, path="t.sql")
    assert backup.problems() == []
    assert [row[-1] for row in backup.rows()] == [*TEXTS, None]
    # With no definition, nothing says that a number is a FLOAT, whose last digits are noise.
    compared = "* exclude (rate)" if "--no-create-info" in options else "*"
    query = f"select {compared} from (select columns(name -> name != '_row_hash') from raw.s__t) order by id"
    assert backup.sql(query) == live.sql(query)


def test_a_view_is_not_taken_for_an_empty_table(awkward, tmp_path):
    (tmp_path / "t.sql").write_bytes(mysqldump(awkward[0]))
    with pytest.raises(LoadError, match=r"there is no table 'v' in t\.sql"):
        loaded(tmp_path, table("id bigint", name="v"), path="t.sql")


def test_the_character_set_that_a_dump_names(mariadb, tmp_path):
    source = mariadb.database("create table t (id int, v text); insert into t values (1, 'Жук')")
    (tmp_path / "t.sql").write_bytes(mysqldump(source, "--default-character-set=cp1251"))
    assert loaded(tmp_path, table("id bigint, v varchar"), path="t.sql").rows() == [(1, "Жук")]


def test_a_dump_that_is_cut_anywhere_is_refused(mariadb, tmp_path):
    source = mariadb.database(
        "create table t (id int primary key); insert into t values (1), (2); create table u (n int)"
    )
    dump = mysqldump(source)
    loader = Loader(tmp_path, table("id bigint"), path="t.sql")
    line_ends = [place + 1 for place, byte in enumerate(dump[:-1]) if byte == ord("\n")]
    for size in {*line_ends, *range(0, dump.index(b"-- Dump completed"), 23)}:
        (tmp_path / "t.sql").write_bytes(dump[:size])
        with pytest.raises(LoadError, match=r"^t\.sql (was cut short|is empty)"):
            loader.load()


def test_a_table_with_no_key_has_the_row_keys_of_the_database(mariadb, tmp_path):
    source = mariadb.database(
        "create table t (name text, amount double(10,2)); insert into t values ('é', 1.5), ('é', 1.5), (null, null)"
    )
    (tmp_path / "t.sql").write_bytes(mysqldump(source))
    described, query = table("name varchar, amount decimal(10,2)", key=""), "from raw.s__t order by all"
    live = loaded(tmp_path, described, url=source.url())
    assert loaded(tmp_path, described, path="t.sql").sql(query) == live.sql(query) and len(live.rows()) == 3


def test_raw_widens_for_a_backup_with_no_types(mariadb, tmp_path):
    source = mariadb.database(
        "create table t (id int, quantity decimal(9,2), total decimal(20,8));"
        "insert into t values (1, 1, 1), (2, 100000.25, 0.12345678)"
    )
    (tmp_path / "t.sql").write_bytes(opencart_backup(source))
    loader = loaded(tmp_path, table("id bigint, quantity bigint, total decimal(15,4)"), path="t.sql")
    assert loader.rows()[1] == (2, Decimal("100000.25"), Decimal("0.12345678"))


@pytest.mark.parametrize("write", [mysqldump, opencart_backup])
def test_a_shop_lands_as_from_its_database(shop, tmp_path, write):
    (tmp_path / "shop.sql.gz").write_bytes(gzip.compress(write(shop)))
    live, backup = (loaded(tmp_path, CATALOG["opencart"], **where) for where in ({"url": shop.url()}, {"path": "*"}))
    assert len(live.rows("order")) == 30
    for each in CATALOG["opencart"].tables:
        assert backup.rows(each.name) == live.rows(each.name)


def test_a_shop_is_added_from_its_backup_and_no_secret_is_stored_or_committed(shop, ws):
    ws.write("shop.sql", opencart_backup(shop))
    ws.configure(sources={})
    assert add_source(Workspace(ws.folder), "opencart", "shop.sql", []).previews[0].rows
    assert ws.load().tables[0].succeeded == 30
    written = b"".join(path.read_bytes() for path in ws.folder.rglob("*") if path.is_file() and path.name != "shop.sql")
    assert b"oc_order" in written and b"CANARY" not in written and b"shopper1@" not in written
    added = subprocess.check_output("git init -q && git add --dry-run .", shell=True, cwd=ws.folder, text=True)
    assert "starloom.yml" in added and "shop.sql'" not in added


@pytest.mark.parametrize("tables", [(), ("oc_customer", "oc_setting")])
def test_a_shops_backup_under_another_name_keeps_its_secrets(shop, ws, tables):
    ws.write("shop.sql", mysqldump(shop, *tables))
    ws.configure(sources={})
    with pytest.raises(SettingError, match="is an OpenCart shop"):
        add_source(Workspace(ws.folder), "second", "shop.sql", ["oc_setting"])
    if tables:
        with pytest.raises(LoadError, match="order"):
            add_source(Workspace(ws.folder), "second", "shop.sql", [])
    else:
        assert add_source(Workspace(ws.folder), "second", "shop.sql", [], write=False).source.kind == "opencart"
    [preview] = add_source(Workspace(ws.folder), "second", "shop.sql", ["oc_customer"], write=False).previews
    assert preview.rows == [("1", "1", "0", "1")]


def test_a_users_own_database_is_added_from_its_backup(mariadb, ws):
    source = mariadb.database(
        "create table Items (id int primary key, price decimal(9,2), password text);"
        "insert into Items values (1, 2, 'x');"
        "create table pairs (name text, value text); insert into pairs values ('stripe.secret_key', 'sk_live')"
    )
    ws.write("stock.sql", mysqldump(source))
    ws.configure(sources={})
    previews = add_source(Workspace(ws.folder), "stock", "stock.sql", []).previews
    assert [(each.table.key, each.rows) for each in previews] == [
        (("id",), [("1", "2.00")]),
        ((), [("stripe.secret_key",)]),
    ]
    ws.load()
    assert ws.rows("from raw.stock__items", ".starloom/warehouse.duckdb") == [(1, Decimal("2.00"))]


def test_another_live_shop_is_held_back_though_it_is_larger(mariadb, tmp_path):
    source = mariadb.database(shop_backup({1: "2025-01-01", 2: "2025-01-02"}).decode())
    loader = loaded(tmp_path, CATALOG["opencart"].only("order"), url=source.url())
    source.sql("update oc_order set total = 11")
    assert loader.changes() == (0, 2, 0) and loader.results[0].file is loader.results[0].reaches is None
    source.sql("drop table oc_order, oc_order_history;" + shop_backup(dict.fromkeys(range(9), "2025-05-05")).decode())
    with pytest.raises(LoadError, match=r"lead to another shop.*5 May 2025.*2 January 2025"):
        loader.load()
    assert loader.load(allow_mass_delete=True).succeeded == 9
