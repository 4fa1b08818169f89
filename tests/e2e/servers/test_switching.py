"""Several MySQL tables change together, at whichever statement the process is killed."""

import itertools

import pytest
from pymysql.cursors import SSCursor

from loaders.urls import parse_url
from starloom.destinations import connect
from starloom.destinations.base import Copy

COLUMNS = "(id int, n int)"
BEFORE = f"""
    drop table if exists rows_change, replaced; drop view if exists gone;
    create table rows_change {COLUMNS}; insert into rows_change values (1, 0), (2, 0);
    create table replaced {COLUMNS}; insert into replaced values (1, 0); create view gone as select 1 as n"""


@pytest.mark.parametrize("is_redefined", [False, True], ids=["in place", "by rename"])
def test_readers_see_all_old_or_all_new(mariadb, monkeypatch, is_redefined):
    database = mariadb.database()
    schema, url = database.name, parse_url(f"mysql://root@127.0.0.1:{mariadb.port}")
    database.sql(f"""
        create table new_rows {COLUMNS}; insert into new_rows values (1, 5), (2, 5);
        create table new_table (id int, n {"bigint" if is_redefined else "int"});
        insert into new_table values (9, 5)""")
    changes = [
        Copy((schema, "rows_change"), "select 2 as id", ["id"], (schema, "new_rows")),
        Copy((schema, "replaced"), None, ["id"], (schema, "new_table")),
    ]

    def switch():
        with connect(url) as server:
            server.apply(changes, [(schema, "gone")] if is_redefined else [])

    def in_view():
        rows = database.sql("select * from rows_change union all select * from replaced")
        return rows, bool(database.sql("show tables like 'gone'"))

    old, new = ([(1, 0), (2, 0), (1, 0)], True), ([(1, 0), (2, 5), (9, 5)], not is_redefined)
    seen = []
    for survived in itertools.count():
        database.sql(BEFORE)
        writes = itertools.count()

        def execute(cursor, statement, arguments=None, writes=writes, survived=survived, original=SSCursor.execute):
            if not statement.startswith(("select", "show", "set", "use")) and next(writes) == survived:
                raise KeyboardInterrupt
            return original(cursor, statement, arguments)

        with monkeypatch.context() as patch:
            patch.setattr(SSCursor, "execute", execute)
            try:
                switch()
                break
            except KeyboardInterrupt:
                seen.append(in_view())
        switch()
        assert in_view() == new and not database.sql("show tables like '\\_starloom%'")
    assert in_view() == new
    assert seen == [old] * seen.count(old) + [new] * seen.count(new) and old in seen and new in seen
