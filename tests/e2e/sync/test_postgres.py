import itertools
from datetime import date, datetime
from decimal import Decimal

import psycopg
import pytest
from support.loader import Loader, table, with_meta
from support.postgres import running_postgres

from loaders import urls
from loaders.errors import LoadError
from starloom.setup.add import add_source
from starloom.workspace.folder import Workspace

NAMES = (f"db{number}" for number in itertools.count())


@pytest.fixture(scope="module")
def server():
    with running_postgres() as url:
        with psycopg.connect(url, autocommit=True) as db:
            db.execute("alter role owner set datestyle = German; alter role owner set intervalstyle = iso_8601")
            db.execute("alter role owner set extra_float_digits = 0")
        yield url


@pytest.fixture
def database(server):
    """Makes a database from SQL, and gives its URL. The server's defaults for printing values are unusual."""

    def make(script):
        with psycopg.connect(server, autocommit=True) as db:
            db.execute(f"create database {(name := next(NAMES))}")
        with psycopg.connect(url := f"{server.rpartition('/')[0]}/{name}") as db:
            db.execute(script)
        return url

    return make


EXACT = [
    ("money", "-92233720368547758.08", "decimal(18,4)", Decimal("-92233720368547758.08")),
    ("money", "1000.01", "varchar", "$1,000.01"),
    ("interval", "1 month 2 days", "varchar", "1 mon 2 days"),
    ("interval", "-1 year", "varchar", "-1 years"),
    ("interval", "2 days 3 hours", "varchar", "2 days, 3:00:00"),
    ("interval[]", "{1 month}", "varchar", '["1 mon"]'),
    ("jsonb", '{"n": 12345678901234567890.12}', "varchar", '{"n": 12345678901234567890.12}'),
    ("json", "[1e999, 1e-999]", "varchar", "[1e999, 1e-999]"),
    ("json", '{"n":0.5}', "varchar", '{"n": 0.5}'),
    ("jsonb", '"1"', "varchar", '"1"'),
    ("jsonb", "null", "varchar", "null"),
    ("numeric", "0.000000000000000001000", "decimal(38,18)", Decimal("1e-18")),
    ("numeric", "1e-30", "varchar", "0." + "0" * 29 + "1"),
    ("numeric(35,30)", "1e-30", "decimal(9,2)", Decimal("1e-30")),
    ("float8", "0.30000000000000004", "double", 0.1 + 0.2),
    ("timestamptz", "2024-06-01 12:00+02", "timestamp", datetime(2024, 6, 1, 10)),
    ("date", "0001-01-01", "date", date(1, 1, 1)),
    ("date", "infinity", "varchar", "infinity"),
    ("time", "24:00", "varchar", "24:00:00"),
    ("daterange", "[2024-01-01,infinity)", "varchar", "[2024-01-01, infinity)"),
]


def test_values_land_exactly(database, tmp_path):
    columns = ", ".join(f"v{number} {native}" for number, (native, *_) in enumerate(EXACT))
    values = ", ".join(f"'{literal}'" for _, literal, *_ in EXACT)
    declared = ", ".join(f"v{number} {kind}" for number, (_, _, kind, _) in enumerate(EXACT))
    url = database(f"create table t ({columns}); insert into t values ({values})")
    loader = Loader(tmp_path, table(declared, key=""), url=url)
    loader.load()
    assert (loader.rows(), loader.problems()) == ([tuple(expected for *_, expected in EXACT)], [])


def test_a_value_that_cannot_land_is_a_problem_of_its_own_row(database, tmp_path):
    faulty = [
        *(("day", value) for value in ("infinity", "-infinity", "0044-03-15 BC", "10000-01-01")),
        *((column, value) for column in ("local", "instant") for value in ("infinity", "0044-03-15 10:00 BC")),
        *(("n", value) for value in ("1e-19", "0.1234567890123456789", "1e20", "NaN", "Infinity")),
        ("in_domain", "0.001"),
    ]
    url = database(
        "create domain price as numeric;"
        "create table t (id int, day date, local timestamp, instant timestamptz, n numeric, in_domain price);"
        "insert into t (id) values (0);"
        + "".join(f"insert into t (id, {name}) values ({n}, '{value}');" for n, (name, value) in enumerate(faulty, 10))
    )
    declared = "id bigint, day date, local timestamp, instant timestamp, n decimal(38,18), in_domain decimal(9,2)"
    loader = Loader(tmp_path, table(declared), url=url)
    assert loader.load().succeeded == 1
    assert [detail.split()[0].strip(":") for _, _, detail in loader.problems()] == [name for name, _ in faulty]


def test_only_where_and_filter_on_columns_of_any_type(database, tmp_path):
    url = database(
        "create type kind as enum ('tax', 'voucher'); create table t (id int, code kind, amount money);"
        "insert into t values (1, 'tax', 5), (2, 'voucher', 6), (3, null, 7), (4, 'tax', 8)"
    )
    described = table("id bigint, code varchar, amount decimal(9,2)", filter={"id": ["1", "2", "3"]})
    loader = Loader(tmp_path, with_meta(described, "amount", only_where={"code": ["tax"]}), url=url)
    loader.load()
    assert loader.rows() == [(1, "tax", 5), (2, "voucher", None), (3, None, None)]


def test_materialized_views_and_tables_of_another_schema_are_added(database, ws):
    url = database(
        "create table t (id int primary key, until date, price money); insert into t values (1, 'infinity', 2);"
        "create materialized view m as select 1 as id; create materialized view later as select 1 with no data;"
        'create schema "Old Sales"; create table "Old Sales".t (code text primary key);'
        "insert into \"Old Sales\".t values ('a')"
    )
    ws.configure(sources={})
    added = [add_source(Workspace(ws.folder), "pg", url, tables).previews for tables in ([], ["old sales.t"])]
    assert [[(each.table.name, each.table.key) for each in previews] for previews in added] == [
        [("m", ()), ("t", ("id",))],
        [("old_sales_t", ("code",))],
    ]
    assert added[0][1].table.column("price").type.sql == "decimal(23,4)"
    loaded = [(each.table, each.succeeded, each.failed) for each in ws.load().tables if each.source == "pg"]
    assert loaded == [("m", 1, 0), ("t", 0, 1), ("old_sales_t", 1, 0)]


def test_a_server_on_the_internet_must_offer_tls_unless_the_url_says_so(database, tmp_path, monkeypatch):
    url = database("create table t (id int primary key)")
    monkeypatch.setattr(urls, "is_on_the_internet", lambda host: True)
    with pytest.raises(LoadError, match=r"offers no TLS.*\?sslmode=disable"):
        Loader(tmp_path, table("id bigint"), url=url).load()
    assert Loader(tmp_path, table("id bigint"), url=f"{url}?sslmode=disable").load().method == "whole"
