from datetime import datetime

import pytest
from support.loader import table

SCRIPT = """
create table t (id int primary key, n int, at datetime(6), key (at));
insert into t values (1, 0, '2024-01-01 09:00:00'), (2, 0, '2024-01-01 12:00:00.123456');
"""
T = table("id bigint, n bigint, at timestamp", watermark="at")


@pytest.fixture
def watermarked(synced):
    return synced(SCRIPT, T, changes="watermark")


def test_a_tie_and_two_updates_in_one_second(watermarked):
    source, loader = watermarked
    source.sql("insert into t select 3, 0, at from t where id = 2; update t set n = 1 where id = 2")
    assert loader.changes() == (1, 1, 0)
    source.sql("update t set n = 2 where id = 2")
    result = loader.load()
    assert (result.method, result.read, result.updated) == ("watermark", 2, 1)
    assert loader.rows() == source.sql("select * from t order by id")


def test_a_row_that_becomes_unreadable_leaves_raw(watermarked):
    source, loader = watermarked
    source.sql("alter table t modify n text; update t set n = 'left' where id = 2")
    result = loader.load()
    assert (result.method, result.deleted, result.failed) == ("watermark", 1, 1)
    assert [row[0] for row in loader.rows()] == [1]


def test_null_and_microseconds_arrive_once(watermarked):
    source, loader = watermarked
    source.sql("insert into t values (3, 0, null), (4, 0, '2024-01-01 12:00:01.000001')")
    assert loader.changes() == (2, 0, 0)
    assert loader.changes() == (0, 0, 0)
    assert loader.rows()[3] == (4, 0, datetime(2024, 1, 1, 12, 0, 1, 1))


def test_the_overlap_catches_a_commit_that_is_a_little_late(watermarked):
    source, loader = watermarked
    source.sql("insert into t values (3, 0, '2024-01-01 11:51:00')")
    assert loader.changes() == (1, 0, 0)


def test_a_row_from_the_future_hides_nothing(watermarked):
    source, loader = watermarked
    source.sql("insert into t values (3, 0, '2999-01-01')")
    loader.load()
    source.sql("insert into t values (4, 0, '2024-01-02')")
    assert loader.changes() == (1, 0, 0)


def test_the_checksum_pass_finds_the_rest_when_it_is_due(watermarked):
    source, loader = watermarked
    checked_at = loader.results[0].checked_at
    source.sql("delete from t where id = 1; insert into t values (3, 0, '2020-01-01')")
    result = loader.load()
    assert (result.changed, result.checked_at) == (0, checked_at)
    loader.sql("update raw._tables set checked_at = checked_at - interval 61 minutes")
    result = loader.load()
    assert (result.method, result.inserted, result.deleted) == ("checksum", 1, 1)
    assert loader.load().method == "watermark"


def test_a_problem_outside_the_window_stays_filed(synced):
    script = (
        "create table t (id int primary key, n text, at datetime);"
        "insert into t values (1, 'x', '2020-01-01'), (2, 'y', '2024-01-01'), (3, '3', '2024-01-01')"
    )
    source, loader = synced(script, T, changes="watermark")
    source.sql("update t set n = '2' where id = 2")
    assert loader.changes() == (1, 0, 0)
    assert [record for record, _, _ in loader.problems()] == ["1"]


def test_another_database_is_compared_whole_at_once(watermarked, mariadb):
    _, loader = watermarked
    other = mariadb.database(SCRIPT + "update t set id = id + 7, at = '2020-01-01'")
    loader.options["url"] = other.url()
    assert loader.changes() == (2, 0, 2)
    assert loader.load().method == "watermark"
