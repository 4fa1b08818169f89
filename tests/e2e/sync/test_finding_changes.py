from contextlib import closing
from decimal import Decimal
from urllib.parse import quote

import pytest
from support.loader import Loader, table
from support.proxy import relaying

from loaders.databases.mysql import checksums
from loaders.databases.mysql import table as mysql_table
from loaders.databases.mysql.connection import MySQLConnection
from loaders.databases.mysql.schema import Schema
from loaders.errors import LoadError
from loaders.landing import raw_table

NUMBERS = "create table t (id int primary key, n int); insert into t select seq, 1 from seq_1_to_{}"
T = table("id bigint, n bigint")


def test_inserts_updates_and_deletes_are_logged_with_both_images(synced):
    source, loader = synced(NUMBERS.format(3), T)
    assert loader.sql("from raw.s__t__changes") == []
    source.sql("insert into t values (4, 4); update t set n = 2 where id = 2; delete from t where id = 3")
    assert loader.changes() == (1, 1, 1)
    [(load, first_load)] = loader.sql("select load_id, logged_after from raw._tables")
    assert load > first_load
    assert loader.sql("select id, n, _load_id, _operation, _image from raw.s__t__changes order by all") == [
        (2, 1, load, "update", "before"),
        (2, 2, load, "update", "after"),
        (3, 1, load, "delete", "before"),
        (4, 4, load, "insert", "after"),
    ]


@pytest.mark.parametrize("engine", ["InnoDB", "MyISAM"])
@pytest.mark.parametrize(
    ("definition", "key"),
    [
        ("id int primary key", "id"),
        ("id varchar(20) primary key", "id"),
        ("id int", "id"),
        ("id int", ""),
    ],
)
def test_only_ranges_that_differ_cross_the_wire(mariadb, tmp_path, monkeypatch, engine, definition, key):
    monkeypatch.setattr(mysql_table, "ROWS_PER_READ", 6000)
    source = mariadb.database(
        f"create table t ({definition}, note text) engine {engine};"
        "insert into t select seq, repeat(md5(seq), 4) from seq_1_to_9000"
    )
    with relaying(source.port) as relay:
        loader = Loader(
            tmp_path,
            table("id varchar, note varchar" if "varchar" in definition else "id bigint, note varchar", key),
            url=source.url(port=relay.port),
        )
        loader.load()
        whole, relay.received = relay.received, 0
        assert loader.load().read == 0
        source.sql("update t set note = 'new' where id = '3456'; delete from t where id = '8999'")
        result = loader.load()
    assert result.read < 120 and relay.received < whole / 20
    assert sorted(loader.rows()) == sorted(source.sql("select * from t"))


def test_a_transaction_that_commits_late_arrives(synced):
    source, loader = synced(NUMBERS.format(3), T)
    with closing(source.connect(autocommit=False)) as slow:
        slow.cursor().execute("insert into t values (0, 0)")
        assert loader.changes() == (0, 0, 0)
        slow.commit()
    assert loader.changes() == (1, 0, 0)


def test_the_same_change_to_two_rows_of_a_range_arrives(synced):
    """Under XOR the two changes of CRC32 cancel out, and under a plain sum they do for some pairs."""
    source, loader = synced(NUMBERS.format(64 * 300), T)
    source.sql("update t set n = 7 where id mod 64 in (10, 11)")
    assert loader.changes() == (0, 600, 0)


def test_swapped_values_arrive(synced):
    source, loader = synced("create table t (id int primary key, n int); insert into t values (1, 1), (2, 2)", T)
    source.sql("update t set n = 3 - n")
    assert loader.changes() == (0, 2, 0)


@pytest.mark.parametrize("engine", ["InnoDB", "MyISAM"])
@pytest.mark.parametrize(
    ("definition", "declared", "keys"),
    [
        ("int", "bigint", [(1, 1), (1, 2), (1, 3), (2, 1)]),
        ("varchar(9)", "varchar", [("a", 1), ("B", 1), ("b", 2), ("it's", 1), ("%s\\", 1), ("é", 1), ("", 1)]),
        ("bigint", "bigint", [(key, 1) for key in (-(2**63), -65, -64, -1, 0, 63, 64, 2**40, 2**63 - 1)]),
        ("bigint unsigned", "bigint", [(0, 1), (2**63, 1), (2**64 - 1, 1)]),
        ("enum('z', 'm', 'a')", "varchar", [("z", 1), ("z", 2), ("m", 1), ("m", 2), ("a", 1)]),
    ],
)
def test_every_kind_of_key_read_in_chunks_of_two(synced, monkeypatch, engine, definition, declared, keys):
    monkeypatch.setattr(mysql_table, "ROWS_PER_READ", 2)
    monkeypatch.setattr(checksums, "MOST_RANGES_PER_SCAN", 1)
    rows = ", ".join(f"({a!r}, {b}, 0)" for a, b in keys)
    source, loader = synced(
        f"create table t (a {definition}, b int, n int, primary key (a, b)) engine {engine};"
        f"insert into t values {rows}",
        table(f"a {declared}, b bigint, n bigint", "a b"),
    )
    assert loader.rows() == sorted((a, b, 0) for a, b in keys)
    assert loader.load().read == 0
    source.sql("update t set n = 1; delete from t order by a, b limit 1")
    assert loader.changes() == (0, len(keys) - 1, 1)
    assert loader.rows() == sorted(source.sql("select * from t"))


@pytest.mark.parametrize("key", ["id", ""])
def test_the_servers_sums_stay_in_its_memory(synced, monkeypatch, key):
    """A large table's ranges against the server's default limit, at a hundredth of the size."""
    monkeypatch.setattr(checksums, "MOST_RANGES_PER_SCAN", checksums.MOST_RANGES_PER_SCAN // 100)
    source, loader = synced(NUMBERS.format(200_000), table("id bigint, n bigint", key))
    loader.options["url"] += "?init_command=" + quote("set tmp_table_size = @@tmp_table_size div 100")
    source.sql("update t set n = 2 where id in (1, 99999); insert into t values (-5, 1), (300000, 1)")
    on_disk, query = [], MySQLConnection.query

    def recording_query(connection, statement):
        before = query(connection, "show session status like 'Created_tmp_disk_tables'")
        rows = query(connection, statement)
        if "group by" in statement:
            on_disk.append(query(connection, "show session status like 'Created_tmp_disk_tables'") != before)
        return rows

    monkeypatch.setattr(MySQLConnection, "query", recording_query)
    assert loader.load().succeeded == 200_002
    assert on_disk and not any(on_disk)


def test_sparse_keys_share_ranges(synced):
    script = "create table t (id bigint primary key, n int); insert into t select seq * 1000003, 1 from seq_1_to_5000"
    source, loader = synced(script, T)
    source.sql("update t set n = 2 where id = 1000003")
    result = loader.load()
    assert result.updated == 1 and 8 <= result.read < 500


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("'a', 'b'", "'A', 'b'"),
        ("'a', 'b'", "'a ', 'b'"),
        ("'a', 'bc'", "'ab', 'c'"),
        ("null, 'b'", "'', 'b'"),
        ("null, 'b'", "'b', null"),
    ],
)
def test_small_changes_of_text_are_seen(synced, before, after):
    script = f"create table t (id int primary key, a varchar(9), b varchar(9)); insert into t values (1, {before})"
    source, loader = synced(script, table("id bigint, a varchar, b varchar"))
    source.sql(f"replace into t values (1, {after})")
    assert loader.changes() == (0, 1, 0)
    assert loader.rows() == source.sql("select * from t")


def test_a_text_key_that_changes_only_in_case_leaves_no_old_row(synced):
    source, loader = synced("create table t (id char(3) primary key); insert into t values ('a')", table("id varchar"))
    source.sql("update t set id = 'A'")
    assert loader.changes() == (1, 0, 1)


def test_a_table_without_a_key_is_a_multiset(synced):
    source, loader = synced("create table t (n int); insert into t values (1), (1), (2), (null)", table("n bigint", ""))
    source.sql("insert into t values (1), (2), (null); delete from t where n = 1 limit 2")
    assert loader.changes() == (2, 0, 1)
    assert loader.rows() == [(1,), (2,), (2,), (None,), (None,)]


def test_a_key_that_the_source_does_not_enforce(synced):
    source, loader = synced("create table t (id int, n int); insert into t values (1, 1), (1, 1), (2, 2)", T)
    assert (loader.rows(), loader.problems()) == ([(1, 1), (2, 2)], [])
    source.sql("insert into t values (2, 3), (null, 4)")
    loader.load()
    assert loader.rows() == [(1, 1)]
    assert [reason for _, reason, _ in loader.problems()] == ["key used twice", "key used twice", "no key"]
    source.sql("delete from t where n in (2, 4)")
    loader.load()
    assert (loader.rows(), loader.problems()) == ([(1, 1), (2, 3)], [])


def test_a_failure_between_rows_and_position_leaves_neither(synced, monkeypatch):
    source, loader = synced(NUMBERS.format(3), T)
    source.sql("update t set n = 2 where id = 1")
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(raw_table, "save", lambda _: 1 / 0)
        loader.load()
    assert loader.rows()[0] == (1, 1) and loader.sql("from raw.s__t__changes") == []
    assert loader.changes() == (0, 1, 0)


def test_no_change_and_then_a_small_table_emptied(synced):
    source, loader = synced(NUMBERS.format(99), T)
    first_load = loader.sql("select load_id from raw._tables")
    assert loader.changes() == (0, 0, 0)
    assert loader.sql("select load_id from raw._tables") == first_load
    source.sql("truncate t")
    assert loader.changes() == (0, 0, 99)


@pytest.mark.parametrize("full_refresh", [False, True])
def test_a_mass_delete_stops_the_load_until_it_is_allowed(synced, full_refresh):
    source, loader = synced(NUMBERS.format(100), T)
    source.sql("delete from t where id > 49")
    with pytest.raises(LoadError, match=r"from 100 rows to 49.*--allow-mass-delete"):
        loader.load(full_refresh=full_refresh)
    assert len(loader.rows()) == 100
    assert loader.load(allow_mass_delete=True, full_refresh=full_refresh).succeeded == 49


def test_rows_that_become_unreadable_count_toward_a_mass_delete(synced):
    source, loader = synced(NUMBERS.format(100), T)
    source.sql("alter table t modify n text; update t set n = 'secret' where id > 49")
    with pytest.raises(LoadError, match=r"from 100 rows to 49.* 51 of its rows cannot be loaded") as refusal:
        loader.load()
    assert len(loader.rows()) == 100 and "secret" not in str(refusal.value)
    assert (loader.load(allow_mass_delete=True).succeeded, len(loader.problems())) == (49, 51)


def test_a_column_called_rowid_is_a_column_like_any_other(synced):
    script = "create table t (id int primary key, rowid int, n int); insert into t values (1, 7, 0), (2, 7, 0)"
    source, loader = synced(script, table("id bigint, rowid bigint, n bigint"))
    source.sql("update t set n = 1 where id = 1")
    assert (loader.changes(), loader.rows()) == ((0, 1, 0), [(1, 7, 1), (2, 7, 0)])


def test_a_column_added_widened_and_dropped(synced):
    source, loader = synced(
        "create table t (id int primary key, price decimal(9,2), note varchar(3)); insert into t values (1, 1.25, 'a')",
        table("id bigint, price decimal(9,2), note varchar"),
    )
    source.sql("alter table t add column extra int first")
    assert loader.changes() == (0, 0, 0)
    source.sql(
        "alter table t modify price decimal(20,6), modify note text;"
        "update t set price = 12345678901.123456, note = repeat('x', 9000)"
    )
    loader.load()
    assert loader.rows() == [(1, Decimal("12345678901.123456"), "x" * 9000)]
    source.sql("alter table t drop column price")
    with pytest.raises(LoadError, match="no column 'price'"):
        loader.load()


def test_an_optional_table_may_be_absent_but_not_vanish(synced):
    source, loader = synced(NUMBERS.format(1), T, table("id bigint", name="extra", optional=True))
    source.sql("create table extra (id int primary key); insert into extra values (1)")
    loader.load()
    source.sql("drop table extra")
    with pytest.raises(LoadError, match=r"no table 'extra'.*--full-refresh"):
        loader.load()
    assert loader.rows("extra") == [(1,)]
    loader.load(full_refresh=True)
    assert loader.rows("extra") == []


def test_a_change_to_most_rows_is_a_mark_and_not_a_log(synced):
    source, loader = synced(NUMBERS.format(60_000), T)
    [(first_load,)] = loader.sql("select load_id from raw._tables")
    source.sql("update t set n = 2")
    assert loader.changes() == (0, 60_000, 0)
    [(load, logged_after)] = loader.sql("select load_id, logged_after from raw._tables")
    assert logged_after == load > first_load
    assert loader.sql("from raw.s__t__changes") == []


def test_a_server_that_loses_md5_keeps_the_row_keys_and_the_checksums(synced, monkeypatch):
    source, loader = synced(NUMBERS.format(2000), table("id bigint, n bigint", ""))
    row_keys = loader.sql("select _row_key from raw.s__t order by id")
    monkeypatch.setattr(Schema, "has_md5", False)
    loader.load()
    assert loader.sql("select _row_key from raw.s__t order by id") == row_keys
    source.sql("update t set n = 2 where id = 7")
    result = loader.load()
    assert (result.inserted, result.deleted) == (1, 1) and result.read < 200
