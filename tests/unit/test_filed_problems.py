"""What raw._problems holds of a problem, and what becomes of the problems that formats 1 and 2 stored."""

import json

import duckdb
import pytest
from support.loader import CATALOG, Loader, table

from loaders.landing import raw_table
from loaders.landing.raw_table import RawTable, create_bookkeeping
from loaders.messages import Message

ITEMS = table("id bigint, day date, price decimal(9,2)")


@pytest.fixture
def loader(tmp_path):
    (tmp_path / "a.csv").write_text('id,day,price\n1,2024-01-01,5\n2,soon,"it\'s {secret}"\n')
    loader = Loader(tmp_path, ITEMS, path="a.csv")
    loader.load()
    return loader


def messages(loader):
    return [Message(code, **json.loads(facts)) for code, facts in loader.sql("select code, facts from raw._problems")]


def as_format_2(db):
    db.execute("create or replace table raw._problems as select * exclude (code, facts) from raw._problems")


def test_a_row_with_several_faults_is_one_message_whose_cells_are_private(loader):
    [message], [(record, reason, detail)] = messages(loader), loader.problems()
    assert [each.code for each in message.walk()] == ["unreadable_value", "not_a_date", "not_a_decimal"]
    assert (record, reason, detail) == ("2", "unreadable value", str(message))
    assert detail.startswith('a.csv row 3, day: "soon" is not a date; price: "it\'s {secret}" is not a number')
    redacted = str(message.redacted())
    assert "soon" not in redacted and "secret" not in redacted and "a.csv row 3, day" in redacted


def test_earlier_problems_keep_their_text_and_get_a_new_load_id(loader):
    raw_table.track_problems(loader.db)
    before, load_id = loader.problems(), RawTable.open(loader.db, "_problems").load_id
    as_format_2(loader.db)
    create_bookkeeping(loader.db, CATALOG["starloom"])
    assert (loader.problems(), messages(loader)) == (before, [Message("earlier_text", text=before[0][2])])
    assert RawTable.open(loader.db, "_problems").load_id > load_id


def test_a_backup_with_earlier_problems_is_read_again_and_a_glob_still_knows_its_files(loader):
    loader.db.execute("""
        insert into raw._tables (table_name, bookmark) values ('dump__faulty', 'a1b2'), ('dump__sound', 'c3d4');
        insert into raw._problems (source, table_name) values ('dump', 'faulty')""")
    as_format_2(loader.db)
    create_bookkeeping(loader.db, CATALOG["starloom"])
    tables = RawTable.all_loaded(loader.db)
    assert (tables["dump__faulty"].bookmark, tables["dump__sound"].bookmark) == (None, "c3d4")
    assert tables["s__t"].bookmark_fields["files"] == ["a.csv"]


def test_a_migration_that_is_cut_short_changes_nothing(loader, monkeypatch):
    as_format_2(loader.db)
    monkeypatch.setattr(raw_table, "save", lambda tables: tables[0].db.execute("select error('killed')"))
    with loader.db.cursor() as db, pytest.raises(duckdb.Error, match="killed"):
        create_bookkeeping(db, CATALOG["starloom"])
    assert "code" not in loader.db.sql("from raw._problems").columns
    monkeypatch.undo()
    create_bookkeeping(loader.db, CATALOG["starloom"])
    assert [message.code for message in messages(loader)] == ["earlier_text"]
