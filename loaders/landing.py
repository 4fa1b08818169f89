"""The one landing step: make a mirror agree with an extract, log what changed, and file what cannot land."""

from collections.abc import Callable
from dataclasses import dataclass

import pyarrow as pa

from loaders import sql
from loaders.casting import typed_rows_sql
from loaders.mirror import ROW_KEY, Mirror, columns_sql, problems_of, utc_now
from loaders.reader import FAULT, PLACE, Extract

# Past both, reconsidering every key is cheaper than logging each change.
MOST_LOGGED_ROWS = 50_000
MOST_LOGGED_SHARE = 0.25


@dataclass
class Counts:
    read: int = 0
    inserted: int = 0
    updated: int = 0
    deleted: int = 0

    @property
    def changed(self) -> int:
        return self.inserted + self.updated + self.deleted


class Landing:
    """Works through temporary tables: incoming (as read), rejected, accepted, arrived and departed."""

    def __init__(self, mirror: Mirror, extract: Extract) -> None:
        self.mirror, self.extract, self.table, self.db = mirror, extract, extract.table, mirror.db
        self.values = [column.name for column in self.table.columns]
        self.columns = self.values if self.table.key else [*self.values, ROW_KEY]
        self.key = self.table.key or (ROW_KEY,)
        self.counts = Counts()

    def run(self, on_rows: Callable[[int], None]) -> Counts:
        mirror = self.mirror
        first = not mirror.holds(self.table)
        if first:
            mirror.recreate(self.table)
        logged = not first
        if self.extract.method != "unchanged":
            straight_in = first and self.extract.unique
            self._stage(on_rows, straight_in=straight_in)
            if self.extract.is_complete:
                self.db.execute(f"delete from raw._problems where {problems_of(self.table)}")
            if self.counts.read or (self.extract.covers != "false" and mirror.count()):
                self._sort_out()
                self._file_problems()
                logged = not straight_in and self._apply(may_log=not first)
                self.db.execute(f"drop {'view' if self.extract.unique else 'table'} accepted")
        if first or self.counts.changed:
            mirror.load_id += 1
        if not logged:
            mirror.logged_after = mirror.load_id
        mirror.bookmark, mirror.synced_at = self.extract.bookmark, utc_now()
        if self.extract.is_complete:
            mirror.checked_at = mirror.synced_at
        mirror.save()
        return self.counts

    def _stage(self, on_rows: Callable[[int], None], *, straight_in: bool) -> None:
        self._keep("incoming", f"({columns_sql(self.table)}, {PLACE} varchar, {FAULT} varchar)")
        for batch in self.extract.batches:
            typed = f"({typed_rows_sql(self.extract, 'arrow_batch', batch.column_names)})"
            landed = 0
            if straight_in:
                good = f"select {sql.names(self.values)} from {typed} where {FAULT} is null"
                landed = self._insert(batch, f"{self.mirror.rows} {good}")
            if landed < batch.num_rows:
                self._insert(batch, f"incoming from {typed} where {FAULT} is not null or not {straight_in}")
            self.counts.inserted += landed
            self.counts.read += batch.num_rows
            on_rows(batch.num_rows)

    def _insert(self, batch: pa.Table, into: str) -> int:
        # As a stream, which lets go of what it has given. DuckDB holds a registered table until the commit.
        self.db.register("arrow_batch", pa.RecordBatchReader.from_batches(batch.schema, iter(batch.to_batches())))
        return int(self.mirror.scalar(f"insert into {into}"))

    def _sort_out(self) -> None:
        """A key with any rejected row is not accepted."""
        key, values = sql.names(self.table.key), sql.names(self.values)
        record = f"concat_ws(', ', {key or 'null'})"
        keyless = " and ".join(f"{sql.name(name)} is null" for name in self.table.key) or "false"
        rejected = f"select *, 'unreadable value' as _reason from incoming where {FAULT} is not null"
        if self.table.key and not self.extract.unique:
            key_names = sql.text(", ".join(self.table.column(name).source_name for name in self.table.key))
            rejected += f"""
                union all
                select * replace ({key_names} || ' is empty' as {FAULT}), 'no key'
                from incoming where {FAULT} is null and {keyless}
                union all
                select * replace ('another row has the same ' || {key_names} || ' and other values' as {FAULT}),
                    'key used twice'
                from incoming semi join (
                    select {key} from incoming
                    semi join (select {key} from incoming group by all having count(*) > 1) as doubled
                        on {sql.same(self.key, "incoming", "doubled")}
                    where {FAULT} is null and not ({keyless})
                    group by all having count(distinct row({values})) > 1
                ) as clashes on {sql.same(self.key, "incoming", "clashes")}
                where {FAULT} is null"""
        self._keep("rejected", f"as select *, nullif({record}, '') as _record from ({rejected})")

        if self.table.key:
            accepted = f"""
                select {"" if self.extract.unique else "distinct"} {values} from incoming
                anti join rejected on {sql.same(self.key, "incoming", "rejected")}"""
        else:
            digest = f"md5(to_json(row({values})))"
            accepted = f"""
                select {values}, {digest} || '-' || row_number() over (partition by {digest}) as {ROW_KEY}
                from incoming where {FAULT} is null"""
        self._keep("accepted", f"as {accepted}", kind="view" if self.extract.unique else "table")

    def _apply(self, *, may_log: bool) -> bool:
        """Returns whether the change log holds all that changed."""
        rows, columns = self.mirror.rows, sql.names(self.columns)
        # The last good version of an unreadable row stays. Of two rows with one key, neither is known to be good.
        stays = (
            "(from rejected where _reason = 'unreadable value')" if self.table.key else f"(select null as {ROW_KEY})"
        )
        self._keep(
            "arrived",
            f"as from accepted anti join {rows} as mirror on {sql.same(self.columns, 'accepted', 'mirror')}",
        )
        covered = self.extract.covers if may_log else "false"
        self._keep(
            "departed",
            f"""as select rowid as _position, {columns}, 'update' as _operation from {rows} as mirror
            semi join arrived on {sql.same(self.key, "mirror", "arrived")}
            union all
            select mirror.*, 'delete' from (select rowid, {columns} from {rows} where {covered}) as mirror
            anti join accepted on {sql.same(self.key, "mirror", "accepted")}
            anti join {stays} as stays on {sql.same(self.key, "mirror", "stays")}""",
        )
        counted = dict(self.db.execute("select _operation, count(*) from departed group by all").fetchall())
        self.counts.updated, self.counts.deleted = counted.get("update", 0), counted.get("delete", 0)
        self.counts.inserted += self.mirror.scalar("select count(*) from arrived") - self.counts.updated

        log = may_log and self.counts.changed <= max(MOST_LOGGED_ROWS, MOST_LOGGED_SHARE * self.mirror.count())
        if log and self.counts.changed:
            load_id = self.mirror.load_id + 1
            self.db.execute(f"""
                insert into {self.mirror.changes}
                select {columns}, {load_id}, _operation, 'before' from departed
                union all
                select {sql.names(self.columns, "arrived")}, {load_id}, coalesce(_operation, 'insert'), 'after'
                from arrived left join departed on {sql.same(self.key, "arrived", "departed")}""")
        if self.counts.changed:
            self.db.execute(f"delete from {rows} where rowid in (select _position from departed)")
            self.db.execute(f"insert into {rows} from arrived")
        return log

    def _file_problems(self) -> None:
        self.db.execute(f"""
            insert into raw._problems (source, table_name, record, reason, detail)
            select {sql.text(self.table.source)}, {sql.text(self.table.name)}, coalesce(_record, {PLACE}, '?'), _reason,
                concat_ws(', ', {PLACE}, {FAULT})
            from rejected""")

    def _keep(self, name: str, definition: str, kind: str = "table") -> None:
        self.db.execute(f"create or replace temp {kind} {name} {definition}")
