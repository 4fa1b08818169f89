"""What an export does to a server's tables. The marts are made by SQL here, and not by dbt."""

import itertools
from collections import Counter
from dataclasses import replace
from datetime import date, datetime
from decimal import Decimal
from random import Random

import pytest
from support.workspace import Driver

from loaders import sql, urls
from starloom.common.errors import RunError
from starloom.destinations.base import Upload
from starloom.outputs.exports.entries import by_address
from starloom.outputs.exports.sending import Sender
from starloom.warehouse.relations import Relation
from starloom.warehouse.state import IS_PRESENT, Build, BuildState, BuiltTable
from starloom.warehouse.working_file import open_working_file

TEXTS = ["Zoë 😀 Łódź", 'it\'s \\N "%s" \\', "tab\tline\nreturn\r", "\\.", "", "a", "A", "a "]


class Marts:
    """The marts of a working file, and their export. `sent` lists the rows that the last export sent."""

    def __init__(self, state):
        self.state, self.tables, self.sent, self.builds = state, {}, [], itertools.count()
        [self.address] = by_address(state.warehouse.workspace.config.exports)
        state.store.db.execute("create schema marts")

    def build(self, name, query, *parameters, key=(), **described):
        self.state.store.db.execute(f"create or replace table marts.{name} as {query}", parameters)
        relation = replace(Relation(name, "marts", name, list(key), is_derived=True), **described)
        build = Build(1, None, None, 1, str(next(self.builds)), None, None)
        self.tables[name] = BuiltTable(name, f"marts.{name}", relation, build)

    def merge(self, name, query, key):
        """Builds it as a merge does, which leaves the rows that it changed."""
        if name in self.tables:
            old, new = f"from marts.{name}", f"from ({query})"
            self.state.store.db.execute(f"""
                create or replace table merged_{name} as
                select *, true as {IS_PRESENT} from ({new} except {old})
                union all select *, false from ({old}) as old anti join ({new}) as new on {sql.same(key, "old", "new")}
            """)
            self.state.merged_rows[name, self.tables[name].build.written_by] = f"merged_{name}"
        self.build(name, query, key=key)

    def send(self):
        self.sent.clear()
        return Sender(self.state, self.address).send(self.tables)

    def rows(self, name):
        return sorted(self.state.store.db.execute(f"from marts.{name}").fetchall(), key=repr)


@pytest.fixture
def marts(ws, bi, monkeypatch):
    ws.configure(exports=[bi.entry()])
    runner, rows = ws.runner(), Upload.rows
    runner.workspace.make_private_folder()

    def noted_rows(upload):
        for batch in rows(upload):
            marts.sent += batch
            yield batch

    monkeypatch.setattr(Upload, "rows", noted_rows)
    with open_working_file(runner.workspace) as store:
        marts = Marts(BuildState(runner.warehouse, store))
        yield marts


def test_values_types_keys_and_comments_arrive_exactly(marts, bi):
    query = r"""
        select unnest(?) as "Note's", -12345678901234567890.0001::decimal(24, 4) as amount, true as is_paid,
            0.1::double + 0.2 as ratio, date '0999-12-31' as day, timestamp '2038-12-31 23:59:59.000001' as moment,
            (2::hugeint << 125) as vast, '\x00\xFF'::blob as bytes, [1, null] as list, null::date as never,
            1 as _hidden"""
    comment = "It's 100% of \\ the €."
    marts.build("awkward", query, TEXTS, key=['"note\'s"'], column_descriptions={"amount": comment})
    marts.send()
    rest = (Decimal("-12345678901234567890.0001"), True, 0.1 + 0.2, date(999, 12, 31))
    rest += (datetime(2038, 12, 31, 23, 59, 59, 1), 2**126, b"\0\xff", "[1, NULL]", None)
    assert bi.rows("awkward") == sorted(((text, *rest) for text in TEXTS), key=repr)
    assert bi.key("awkward") == ["Note's"]
    assert bi.columns("awkward")[1] == ("amount", "numeric(24,4)" if bi.is_postgres else "decimal(24,4)", comment)

    marts.build("awkward", query, TEXTS[-3:], key=['"note\'s"'], column_descriptions={"amount": comment})
    marts.build(
        "odd", "select 'a' || chr(0) as text, 'inf'::double as ratio, timestamptz '2024-01-01 01:00:00+01' as t"
    )
    marts.send()
    assert (len(bi.rows("awkward")), len(marts.sent)) == (3, 1)
    assert bi.rows("odd where t = '2024-01-01 00:00:00" + ("Z'" if bi.is_postgres else "'"), "text, ratio") == [
        ("a\N{REPLACEMENT CHARACTER}", float("inf")) if bi.is_postgres else ("a\0", None)
    ]


def test_random_changes_send_only_the_rows_that_differ(marts, bi):
    chance = Random(5)
    amounts = [None, Decimal("0.0000"), Decimal("-0.0001"), Decimal("7.5000")]
    keys, rows = list(itertools.product(range(4), TEXTS)), {}
    for _ in range(8):
        before = {name: marts.rows(name) for name in marts.tables}
        for key in chance.sample(keys, 8):
            rows.pop(key, None) if chance.random() < 0.3 else rows.update({key: chance.choice(amounts)})
        columns = map(list, zip(*((*key, amount) for key, amount in rows.items()), strict=True))
        query = "select unnest(?) as id, unnest(?) as text, unnest(?::decimal(24, 4)[]) as amount"
        marts.build("keyed", query, *columns, tested_key=["id", "text"])
        marts.build("repeats", "select id, amount from marts.keyed")
        marts.merge("merged", "from marts.keyed", key=["id", "text"])
        with_nulls = "select nullif(id, 0) as id, text, amount from marts.keyed union all select null, null, null"
        marts.merge("merged_with_nulls", with_nulls, key=["id", "text"])
        marts.send()
        for name in marts.tables:
            assert bi.rows(name, "id, amount" if name == "repeats" else "id, text, amount") == marts.rows(name), name
        new = [Counter(marts.rows(name)) - Counter(before.get(name)) for name in marts.tables]
        assert len(marts.sent) == sum(counts.total() for counts in new)
    assert list(map(bi.key, marts.tables)) == [["id", "text"], ["_row_id"]] * 2
    assert not marts.send()


@pytest.mark.parametrize("unfit", ["null", "repeat('x', 5000)"])
def test_a_key_that_a_server_cannot_take_gives_way_to_a_row_id(marts, bi, unfit):
    for codes, key in (("'a'", "code"), (f"'a', {unfit}", "_row_id"), ("'b'", "_row_id")):
        marts.build("codes", f"select unnest([{codes}]) as code", key=["code"])
        marts.send()
        assert (bi.rows("codes", "code"), bi.key("codes")) == (marts.rows("codes"), [key])


def test_a_name_that_the_server_would_cut_short_is_refused_before_anything_is_sent(marts, bi):
    marts.build("short", "select 1 as id", key=["id"])
    marts.build("long" * 17, "select 1 as id", key=["id"])
    with pytest.raises(RunError, match=r"(?i)shorter name|too long|incorrect table name"):
        marts.send()
    del marts.tables["long" * 17]
    assert marts.send() and marts.sent and not marts.send()


def test_the_users_views_stay_when_a_key_gains_a_column(marts, bi):
    def send(*rows):
        marts.build("sales", f"from (values {', '.join(rows)}) as rows (id, amount, shop)", key=["shop", "id"])
        marts.send()

    marts.build("sales", "select 1 as id, 10 as amount", key=["id"])
    marts.send()
    # PostgreSQL allows the second only because of the primary key, and so ties it to that.
    bi.sql("create view mine as select * from sales; create view grouped as select amount from sales group by id")
    send("(1, 10, 'de')", "(2, 20, 'de')")
    assert (bi.rows("mine"), bi.rows("grouped")) == ([(1, 10), (2, 20)], [(10,), (20,)])
    if bi.is_postgres:
        with pytest.raises(RunError, match=r"view \S*grouped depends"):
            send("(1, 10, 'de')", "(1, 30, 'uk')")
        bi.sql("drop view grouped")
    send("(1, 10, 'de')", "(1, 30, 'uk')")
    assert (bi.rows("mine"), bi.key("sales")) == ([(1, 10), (1, 30)], ["shop", "id"])


def test_the_users_views_grants_indexes_and_tables_stay(marts, bi):
    marts.build("sales", "select 1 as id, 10 as amount, 0 as old, 1 as code", key=["id"])
    marts.build("gone", "select 1 as id", key=["id"])
    marts.send()
    reader = f"{bi.name}_reader" + ("" if bi.is_postgres else "@'127.0.0.1'")
    bi.sql(f"""
        create view mine as select sum(amount) from sales; create view of_gone as select * from gone;
        create user {reader}; grant select on sales to {reader}; create index my_index on sales (amount);
        create table targets (id int primary key); insert into targets values (7)""")
    marts.build("sales", "select 1 as id, 'new' as note, 20 as amount, 'x' as code", key=["id"])
    del marts.tables["gone"]
    marts.send()
    assert (bi.rows("mine"), bi.rows("sales", "note, code")) == ([(20,)], [("new", "x")])
    assert "old" not in str(bi.columns("sales"))
    assert bi.sql(f"select 1 from information_schema.table_privileges where grantee like '%{bi.name}_reader%'")
    assert "my_index" in str(bi.sql("select * from pg_indexes" if bi.is_postgres else "show index from sales"))
    assert bi.rows("gone") == [] if bi.is_postgres else "gone" not in bi.tables()
    assert not marts.send()

    marts.build("targets", "select 1 as id", key=["id"])
    for _ in range(2):
        with pytest.raises(RunError, match="did not make: targets"):
            marts.send()
    del marts.tables["targets"]
    marts.send()
    assert bi.rows("targets") == [(7,)]

    bi.sql("alter table sales rename to kept; create view sales as select * from kept")
    with pytest.raises(RunError, match="did not make: sales"):
        marts.send()


def test_a_table_that_was_dropped_restored_or_edited_is_sent_whole(marts, bi):
    marts.build("sales", "select range as id, 1 as amount from range(5)", key=["id"])
    marts.build("other", "select 1 as id", key=["id"])
    marts.send()
    copy = "create table {0} (id bigint primary key, amount int); insert into {0} select * from {1}"
    bi.sql(copy.format("backup", "sales"))
    marts.build("sales", "select range as id, 1 + (range = 2)::int as amount from range(5)", key=["id"])
    marts.send()
    owner = f"; alter table sales owner to {bi.name}" if bi.is_postgres else ""
    for accident in (
        "delete from sales; insert into sales select * from backup",
        "drop table sales; " + copy.format("sales", "backup") + owner,
        "update sales set amount = 9 where id = 4",
        "alter table sales drop column amount",
        "drop table sales",
    ):
        bi.sql(accident)
        assert marts.send(), accident
        assert (bi.rows("sales"), len(marts.sent)) == (marts.rows("sales"), 5)

    marts.state.store.set_state(Sender(marts.state, marts.address).record, None)
    marts.send()
    assert len(marts.sent) == 6, "with no record of them, the tables are still known as Starloom's"


@pytest.mark.parametrize("new_column", ["", ", 0 as extra"])
def test_readers_keep_the_old_figures_when_an_export_breaks_off(marts, bi, monkeypatch, new_column):
    def in_view():
        return bi.rows("first, second", "first.amount, second.amount")

    def build(amount, more=""):
        marts.build("first", f"select 1 as id, {amount} as amount", key=["id"])
        marts.build("second", f"select 1 as id, {amount} as amount {more}", key=["id"])

    def breaking_off(upload, rows=Upload.rows):
        yield from rows(upload)
        if upload.table[1] == "second":
            raise KeyboardInterrupt

    build(1)
    marts.send()
    build(2, new_column)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Upload, "rows", breaking_off)
        marts.send()
    assert in_view() == [(1, 1)]

    # Killed after the server's commit, and before the receipts are stored.
    with monkeypatch.context() as patch:
        patch.setattr(marts.state.store, "set_state", lambda *_: None)
        marts.send()
    assert in_view() == [(2, 2)]
    build(1)
    marts.send()
    assert (in_view(), bi.tables()) == ([(1, 1)], ["first", "second"])


@pytest.fixture
def others(tmp_path, bi):
    """The marts of a second workspace, which exports to the same schema."""
    runner = Driver(tmp_path / "second", exports=[bi.entry()]).runner()
    runner.workspace.make_private_folder()
    with open_working_file(runner.workspace) as store:
        yield Marts(BuildState(runner.warehouse, store))


def test_two_workspaces_share_a_schema_but_no_table(marts, others, bi):
    marts.build("sales", "select 1 as id", key=["id"])
    others.build("stock", "select 2 as id", key=["id"])
    assert [each.send() for each in (marts, others, marts, others)] == [True, True, False, False]

    others.build("stock", "select 3 as id", key=["id"])
    others.build("sales", "select 3 as id", key=["id"])
    first = marts.state.warehouse.workspace.id
    with pytest.raises(RunError, match=rf"(?s)writes sales.*echo {first} >> .starloom/take_over"):
        others.send()
    assert bi.rows("sales, stock", "sales.id, stock.id") == [(1, 2)]

    (others.state.warehouse.workspace.private / "take_over").write_text(f"{first}\n")
    others.send()
    with pytest.raises(RunError, match="Another workspace"):
        marts.send()
    del marts.tables["sales"]
    assert not marts.send() and bi.rows("sales, stock", "sales.id, stock.id") == [(3, 3)]


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_a_table_with_no_owner_is_adopted_by_the_workspace_that_has_its_receipt(marts, others, bi, host):
    for each in (marts, others):
        each.build("sales", "select 1 as id", key=["id"])
    marts.send()
    as_released = "comment on table sales is" if bi.is_postgres else "alter table sales comment"
    bi.sql(f"{as_released} 'Starloom writes sales.'")
    with pytest.raises(RunError, match="echo unmarked"):
        others.send()
    marts.address = replace(marts.address, name=marts.address.name.replace("127.0.0.1", host))
    assert marts.send() and not marts.send()
    with pytest.raises(RunError, match=marts.state.warehouse.workspace.id):
        others.send()


def test_entries_that_spell_one_host_in_two_ways_keep_each_others_tables(marts, bi):
    config = marts.state.warehouse.workspace.config
    config.exports.append(config.exports[0].model_copy(update={"url": bi.url.replace("127.0.0.1", "localhost")}))
    for name, address in zip(("first", "second"), by_address(config.exports), strict=True):
        marts.build(name, "select 1 as id", key=["id"])
        Sender(marts.state, address).send({name: marts.tables[name]})
    assert bi.tables() == ["first", "second"]


def test_a_server_on_the_internet_must_offer_tls_unless_the_url_says_so(marts, bi, monkeypatch):
    monkeypatch.setattr(urls, "is_on_the_internet", lambda host: True)
    marts.build("sales", "select 1 as id", key=["id"])
    option = "sslmode=disable" if bi.is_postgres else "ssl_disabled=true"
    with pytest.raises(RunError, match=f"offers no TLS.*{option}"):
        marts.send()
    assert bi.tables() == []
    marts.address = replace(marts.address, url=replace(marts.address.url, query=option))
    assert marts.send()
