import json
import shutil

import pytest
from support.loader import Loader, table
from support.mariadb import PASSWORD, running_mariadb
from support.processes import wait_for
from support.proxy import relaying

from loaders.databases.mysql import binlog
from loaders.errors import LoadError
from loaders.landing import raw_table

SCRIPT = """
create table t (note varchar(9) character set latin1, id int unsigned primary key, n int);
insert into t select 'é', seq, 0 from seq_1_to_500;
create table other (id int primary key auto_increment);
"""
T = table("id bigint, n bigint")


@pytest.fixture(autouse=True)
def decode_small_tables(monkeypatch):
    monkeypatch.setattr(binlog, "DECODED_FROM_ROWS", 0)


class Followed:
    def __init__(self, source, folder, port=None, described=T):
        self.source = source
        self.loader = Loader(folder, described, url=source.url("replica", port), changes="binlog")
        self.loader.load()

    def after(self, script):
        """Checks that raw equals the source, and gives how it got there and how many rows it read."""
        self.source.sql(script)
        result = self.loader.load(allow_mass_delete=True)
        assert self.loader.rows() == self.source.sql("select id, n from t order by 1, 2")
        return result.method, result.read

    @property
    def bookmark(self):
        return json.loads(self.loader.sql("select bookmark from raw._tables")[0][0])

    @property
    def position(self):
        return self.bookmark["start"]


@pytest.fixture
def followed(mariadb, tmp_path):
    return Followed(mariadb.database(SCRIPT), tmp_path)


@pytest.fixture
def setting(mariadb):
    before = {}

    def set_global(name, value):
        before[name] = mariadb.root.sql(f"select @@global.{name}")[0][0]
        mariadb.root.sql(f"set global {name} = {value!r}")

    yield set_global
    for name, value in before.items():
        mariadb.root.sql(f"set global {name} = {value!r}")


@pytest.mark.parametrize("image", ["FULL", "MINIMAL"])
@pytest.mark.parametrize("metadata", ["NO_LOG", "MINIMAL", "FULL"])
def test_only_the_rows_of_the_events_are_read(followed, setting, metadata, image):
    setting("binlog_row_metadata", metadata)
    setting("binlog_row_image", image)
    script = "insert into t values ('ÿ', 4000000000, 1); update t set n = 1 where id = 2; delete from t where id = 3"
    assert followed.after(script) == ("binlog", 2)
    assert followed.after("update t set id = 900 where id = 4") == ("binlog", 1)
    assert followed.after("do 0") == ("binlog", 0)


@pytest.mark.parametrize(
    "script",
    [
        "insert into t values ('', 501, 1); alter table t add column x int after note;"
        "insert into t values ('', 7, 502, 2)",
        "set binlog_format = 'STATEMENT'; update t set n = 1 where id < 9",
        "set binlog_format = 'MIXED'; update t set n = 1 where id < 9",
        "set global log_bin_compress = 1, global log_bin_compress_min_len = 10; update t set n = 1;"
        "set global log_bin_compress = 0",
        "truncate t",
        "create table u like t; insert into u values ('', 1, 1); rename table t to old, u to t",
        "xa start 'x'; update t set n = 1 where id = 1; xa end 'x'; xa prepare 'x'; xa commit 'x'",
    ],
)
def test_what_row_events_cannot_express_takes_a_checksum_pass(followed, script):
    assert followed.after(script)[0] == "checksum"
    assert followed.after("update t set n = 5 where id = 1")[0] == "binlog"


def test_a_cascade(followed):
    followed.after(
        "insert into other values (1); update t set n = if(id < 9, 1, null);"
        "alter table t add foreign key (n) references other (id) on delete cascade"
    )
    assert followed.after("delete from other")[0] == "checksum"
    assert len(followed.loader.rows()) == 492


def test_a_table_without_a_key(mariadb, tmp_path):
    followed = Followed(
        mariadb.database("create table t (id int, n int); create table other (id int)"),
        tmp_path,
        described=table("id bigint, n bigint", ""),
    )
    assert followed.after("insert into t values (1, 1), (1, 1); delete from t limit 1") == ("checksum", 1)
    assert followed.after("insert into other values (1)") == ("binlog", 0)


def test_the_position_advances_while_only_other_tables_are_written(followed):
    before = followed.position
    followed.source.sql("insert into other values (); flush binary logs")
    # The server adds a checkpoint event to the new file when it sees fit.
    file = followed.source.sql("show master status")[0][0]
    wait_for(lambda: any(event[5] == file for event in followed.source.sql(f"show binlog events in '{file}'")))
    assert followed.after("insert into other values ()") == ("binlog", 0)
    assert followed.position == list(followed.source.sql("show master status")[0][:2]) != before


def test_a_kill_and_a_disconnect_inside_a_large_delete(mariadb, tmp_path, monkeypatch):
    source = mariadb.database(SCRIPT.replace("500", "40000"))
    with relaying(source.port) as relay:
        followed = Followed(source, tmp_path, relay.port)
        before = followed.position
        source.sql("delete from t where id <= 30000")
        with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
            patch.setattr(raw_table, "save", lambda _: 1 / 0)
            followed.loader.load(allow_mass_delete=True)
        assert (followed.position, len(followed.loader.rows())) == (before, 40000)
        relay.fail_after, relay.failures = 100_000, 1
        followed.after("do 0")
    assert (relay.failures, len(followed.loader.rows())) == (0, 10000)


def test_a_row_that_becomes_unreadable_leaves_raw(mariadb, tmp_path):
    source = mariadb.database("create table t (id int primary key, n text); insert into t values (1, '5'), (2, '6')")
    loader = Followed(source, tmp_path).loader
    source.sql("update t set n = 'left' where id = 1")
    assert (loader.load().method, loader.rows(), len(loader.problems())) == ("binlog", [(2, 6)], 1)


def test_a_backlog_that_is_dearer_to_decode_than_a_checksum_is_not_read(followed):
    assert (
        followed.after("insert into other select seq from seq_1_to_200000; update t set n = 1 where id = 1")[0]
        == "checksum"
    )


def test_a_write_that_skips_the_log_is_found_by_the_checksum_pass_when_it_is_due(followed):
    followed.loader.sql("update raw._tables set checked_at = checked_at - interval 61 minutes")
    assert followed.after("set sql_log_bin = 0; update t set n = 1 where id = 1")[0] == "checksum"


def test_a_log_that_rolls_past_999999_or_is_purged_leaves_no_gap(followed):
    followed.after("reset master to 999999")
    assert followed.after("update t set n = 1 where id = 1; flush binary logs; update t set n = 1 where id = 2") == (
        "binlog",
        2,
    )
    assert followed.position[0] == "bin.1000000"
    assert (
        followed.after("update t set n = 1 where id = 3; reset master; update t set n = 1 where id = 4")[0]
        == "checksum"
    )


@pytest.mark.parametrize("grants", ["select", "select, replication client"])
def test_a_missing_grant_is_named(mariadb, tmp_path, grants):
    source = mariadb.database(SCRIPT)
    source.sql(f"grant {grants} on *.* to {source.name}@'127.0.0.1' identified by '{PASSWORD}'")
    with pytest.raises(LoadError, match=rf"GRANT REPLICATION SLAVE, REPLICATION CLIENT ON \*\.\* TO '{source.name}'@"):
        Loader(tmp_path, T, url=source.url(source.name), changes="binlog").load()


def test_a_log_that_is_off_is_named(tmp_path):
    with (
        running_mariadb(tmp_path) as server,
        pytest.raises(LoadError, match="log_bin, server_id=1 and binlog_format=ROW"),
    ):
        Followed(server.database(SCRIPT), tmp_path)


def test_a_log_that_is_reset_and_grows_to_the_same_place_is_not_trusted(followed):
    followed.after("reset master; update t set n = 1 where id = 1")
    script = "reset master; update t set n = 1 where id = 2; update t set n = 1 where id = 3"
    assert followed.after(script)[0] == "checksum"


def test_a_server_that_is_restored_from_a_copy_is_not_trusted(tmp_path):
    options = ("--log-bin=bin", "--binlog-format=ROW", "--server-id=1")
    for name in ("one", "copy"):
        (tmp_path / name).mkdir()
    with running_mariadb(tmp_path / "one", *options) as server:
        source = server.database(SCRIPT)
        server.root.sql("shutdown")
        server.process.wait()
    shutil.copytree(tmp_path / "one/data", tmp_path / "copy/data")
    with running_mariadb(tmp_path / "one", *options, port=source.port):
        followed = Followed(source, tmp_path)
        followed.after("update t set n = 1 where id = 1")
        # Two starts within a second of each other count as one.
        wait_for(lambda: source.sql("select unix_timestamp()")[0][0] > followed.bookmark["started"] + 1)
    with running_mariadb(tmp_path / "copy", *options, port=source.port):
        assert followed.after("update t set n = 1 where id = 2; update t set n = 1 where id = 3")[0] == "checksum"
