"""`only_where` and `extra`, which decide what is copied, by every way of loading."""

import sqlite3
from contextlib import closing
from decimal import Decimal

import pytest
from support.backups import mysqldump, opencart_backup
from support.loader import Loader, table, with_meta

from loaders.catalog import Source, read_sources
from loaders.databases.mysql import binlog
from loaders.databases.mysql.connection import MySQLConnection
from loaders.errors import LoadError, SettingError
from loaders.landing.extract import keyed_hash
from loaders.options import TableOptions
from loaders.table_options import with_table_options

TOTALS = (
    "create table t (id int primary key, code varchar(9), title text, n int not null);"
    "insert into t values (1, 'coupon', 'Spring', 1), (2, 'voucher', 'SECRET', 2), (3, null, 'SECRET', 3)"
)
PLAIN = table("id bigint, code varchar, title varchar, n bigint", watermark="id")
ONLY_WHERE = {"code": ["coupon", "tax"]}
GUARDED = with_meta(with_meta(PLAIN, "title", only_where=ONLY_WHERE), "n", only_where=ONLY_WHERE)
EXPECTED = [(1, "coupon", "Spring", 1), (2, "voucher", None, None), (3, None, None, None)]


@pytest.mark.parametrize("changes", ["checksum", "binlog"])
def test_only_where_is_applied_by_the_server(mariadb, tmp_path, monkeypatch, changes):
    answers, query = [], MySQLConnection.query
    monkeypatch.setattr(MySQLConnection, "query", lambda *call: answers.append(query(*call)) or answers[-1])
    monkeypatch.setattr(binlog, "DECODED_FROM_ROWS", 1)
    source = mariadb.database(TOTALS)
    loader = Loader(tmp_path, GUARDED, url=source.url("replica"), changes=changes)
    loader.load()
    assert (loader.rows(), loader.load().read) == (EXPECTED, 0)
    source.sql("update t set code = 'voucher' where id = 1; insert into t values (4, 'tax', 'VAT', 4)")
    assert loader.load().method == changes
    assert loader.rows() == [(1, "voucher", None, None), *EXPECTED[1:], (4, "tax", "VAT", 4)]
    assert "Spring" in repr(answers) and "SECRET" not in repr(answers)


@pytest.mark.parametrize("way", ["watermark", "binlog", "sqlite", "backup"])
def test_a_new_only_where_takes_out_what_was_copied(mariadb, tmp_path, way):
    source = mariadb.database(TOTALS)
    with closing(sqlite3.connect(tmp_path / "t.db")) as db:
        db.executescript(TOTALS)
    (tmp_path / "t.sql").write_bytes(mysqldump(source))
    files = {"sqlite": {"url": "sqlite:///t.db"}, "backup": {"path": "t.sql"}}
    loader = Loader(tmp_path, PLAIN, **files.get(way) or {"url": source.url("replica"), "changes": way})
    loader.load()
    loader.source = Source("s", (GUARDED,))
    loader.load()
    assert loader.rows() == EXPECTED


@pytest.mark.parametrize("way", ["mysql", "sqlite", "backup"])
def test_only_where_reads_true_as_a_flag_does(mariadb, tmp_path, way):
    script = "create table t (id int primary key, is_public boolean, note text);"
    source = mariadb.database(script := script + "insert into t values (1, 1, 'public'), (2, 0, 'SECRET')")
    with closing(sqlite3.connect(tmp_path / "t.db")) as db:
        db.executescript(script)
    (tmp_path / "t.sql").write_bytes(mysqldump(source))
    where = {"mysql": {"url": source.url()}, "sqlite": {"url": "sqlite:///t.db"}, "backup": {"path": "t.sql"}}[way]
    notes = table("id bigint, is_public boolean, note varchar")
    loader = Loader(tmp_path, with_meta(notes, "note", only_where={"is_public": ["True"]}), **where)
    loader.load()
    assert loader.rows() == [(1, True, "public"), (2, False, None)]


def test_only_where_takes_no_word_for_a_number(synced):
    with pytest.raises(LoadError, match="a word for 'n'"):
        synced(TOTALS, with_meta(PLAIN, "title", only_where={"n": ["none"]}))


def test_a_new_keyed_hash_reaches_the_rows_before_the_watermark(synced):
    _, loader = synced(TOTALS, PLAIN, changes="watermark")
    for key in ("first key", "second key"):
        loader.source = Source("s", (with_meta(PLAIN, "title", keyed_hash=key),))
        loader.load()
        assert [row[2] for row in loader.rows()] == [keyed_hash(key, text) for text in ("Spring", "SECRET", "SECRET")]
    assert loader.load().method == "watermark"


def test_a_float_can_have_a_keyed_hash(synced):
    script = "create table t (id int primary key, v float); insert into t values (1, 1.5)"
    _, loader = synced(script, with_meta(table("id bigint, v varchar"), "v", keyed_hash="key"))
    assert loader.rows() == [(1, keyed_hash("key", "1.5"))]


def test_no_row_meets_only_where_on_a_column_that_is_absent(synced):
    _, loader = synced(TOTALS + "; alter table t drop code", with_meta(GUARDED, "code", optional=True))
    assert loader.rows() == [(key, None, None, None) for key in (1, 2, 3)]


@pytest.mark.parametrize(
    ("meta", "fault"),
    [("{id: [1]}", None), ("{kind: [a]}", "names 'kind'"), ("{id: tax}", "a list of values")],
)
def test_only_where_in_the_yaml(tmp_path, meta, fault):
    (path := tmp_path / "s.yml").write_text(
        "sources: [{name: s, loader: starloom, tables: [{name: t, identifier: s__t, columns: [{name: id, data_type:"
        f" bigint}}, {{name: title, data_type: varchar, config: {{meta: {{only_where: {meta}}}}}}}]}}]}}]"
    )
    if fault:
        with pytest.raises(SettingError, match=fault):
            read_sources([path])
    else:
        assert read_sources([path])["s"].tables[0].column("title").only_where == {"id": ["1"]}


def with_extra(described, extra):
    return with_table_options(Source("s", (described,)), {"t": TableOptions(extra=extra)})


def test_extra_columns_take_the_type_that_is_given_or_else_the_sources(mariadb, tmp_path):
    source = mariadb.database(
        "create table t (id int primary key, `UTM Source` text, cost decimal(9,3));insert into t values (1, 'ads', 2.5)"
    )
    (tmp_path / "dump.sql").write_bytes(mysqldump(source))
    (tmp_path / "admin.sql").write_bytes(opencart_backup(source))
    for where, extra, cost in [
        ({"url": source.url()}, ["utm source", "cost"], Decimal("2.5")),
        ({"path": "dump.sql"}, ["utm source", "cost"], Decimal("2.5")),
        ({"path": "admin.sql"}, ["utm source", "cost"], "2.500"),
        ({"path": "admin.sql"}, {"utm source": None, "cost": "decimal(9,3)"}, Decimal("2.5")),
    ]:
        loader = Loader(tmp_path, with_extra(table("id bigint"), extra), **where)
        loader.load()
        assert loader.sql("select utm_source, cost from raw.s__t") == [("ads", cost)]


@pytest.mark.parametrize("extra", [["Title"], ["email"], {"cost": "money"}, ["--"]])
def test_extra_cannot_dodge_the_rules_of_a_column(extra):
    hashed = with_meta(GUARDED, "n", source_name="email", keyed_hash=True)
    with pytest.raises(SettingError, match=r"sources\.s\.tables\.t\.extra: "):
        with_extra(hashed, extra)
