"""The warehouse of `target: trino`, in Iceberg tables."""

import re
import secrets
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from functools import cached_property
from typing import Any

import duckdb
import pyarrow as pa
import trino

from loaders import sql
from starloom.common.errors import RunError
from starloom.warehouse.base import PUBLISHED_LAYERS
from starloom.warehouse.publications import Publication
from starloom.warehouse.remote.destination import MartUpdate
from starloom.warehouse.remote.errors import server_error
from starloom.warehouse.remote.rows import Rows
from starloom.warehouse.remote.warehouse import RemoteWarehouse
from starloom.warehouse.state import BuildState
from starloom.warehouse.working_file import StateKey, WorkingFile

ROWS_PER_FILE = 1_000_000
MARTS_AT_ONCE = 8
READS = re.compile(r"(\s|\(|--.*\n|/\*(?s:.*?)\*/)*(select|with|values|table|show|describe)\b", re.IGNORECASE)


class TrinoWarehouse(RemoteWarehouse):
    @property
    def description(self) -> str:
        return f"{self.target['database']}.{self.prefix}marts on {self.target['host']}:{self.target['port']}"

    @contextmanager
    def cursor(self, *, reading: bool = False) -> Iterator[Any]:
        target = self.target
        password = target.get("password")
        try:
            connection = trino.dbapi.connect(  # type: ignore[no-untyped-call]
                host=target["host"],
                port=int(target["port"]),
                user=target["user"],
                catalog=target["database"],
                schema=f"{self.prefix}marts",
                http_scheme=target.get("http_scheme") or ("https" if password else "http"),
                auth=trino.auth.BasicAuthentication(target["user"], password) if password else None,
                verify=target.get("cert", True),
            )
            with closing(connection):
                yield connection.cursor()
        except (trino.exceptions.Error, trino.exceptions.HttpError, OSError) as error:
            raise server_error(f"The warehouse ({self.description})", getattr(error, "message", error)) from None

    @contextmanager
    def query(self, statement: str) -> Iterator[duckdb.DuckDBPyRelation]:
        if not READS.match(statement):
            raise RunError("statement_does_not_read")
        with super().query(statement) as result:
            yield result

    def duckdb_type(self, column: Sequence[Any]) -> str:
        kind = re.sub(r"^timestamp.*", "timestamp", column[1])
        is_shared = re.fullmatch(r"boolean|\w*int(eger)?|real|double|decimal\(.*\)|date|timestamp", kind)
        return kind if is_shared else "varchar"

    def create_raw_schema(self) -> None:
        self.execute(f"create schema if not exists {self.prefix}raw")

    @cached_property
    def location(self) -> str:
        """Where the catalog keeps the raw schema's files, whether on a shared disk or in an object store."""
        [(definition,)] = self.execute(f"show create schema {self.prefix}raw")
        if not (found := re.search(r"location = '([^']+)'", definition)):
            raise RunError("schema_has_no_location", schema=f"{self.prefix}raw")
        return found[1].rstrip("/")

    def stage(self, table: str, rows: Rows) -> None:
        """pyiceberg writes the files, and Trino's catalog then adopts them, so any kind of catalog will do."""
        from pyiceberg.catalog.memory import InMemoryCatalog

        location = f"{self.location}/{table}-{secrets.token_hex(8)}"
        batches = rows.db.sql(rows.query).to_arrow_reader(ROWS_PER_FILE)
        try:
            with closing(InMemoryCatalog("staging", warehouse=location)) as catalog:
                catalog.create_namespace("raw")
                written = catalog.create_table(("raw", table), batches.schema, location)
                for batch in batches:
                    written.append(pa.Table.from_batches([batch]))
        except OSError as error:
            raise RunError("table_files_not_written", location=self.location, answer=error) from None
        arguments = (f"{self.prefix}raw", table, location, written.metadata_location.rpartition("/")[2])
        self.execute(
            f"drop table if exists {self.table(f'raw.{table}')}",
            f"call system.register_table({', '.join(map(sql.text, arguments))})",
        )

    def swap(self, staged: str, table: str) -> None:
        new, current = self.table(f"raw.{staged}"), self.table(f"raw.{table}")
        self.execute(f"create or replace table {current} as select * from {new}", f"drop table {new}")

    def merge(self, staged: str, table: str, rows: Rows) -> None:
        columns = list(map(self.name, rows.types))
        self.execute(f"""
            merge into {self.table(f"raw.{table}")} as kept
            using (select * from {self.table(f"raw.{staged}")} where _is_last) as fresh
            on {sql.same(rows.key, "kept", "fresh")}
            when matched and fresh._image = 'before' then delete
            when matched then update set {", ".join(f"{name} = fresh.{name}" for name in columns)}
            when not matched and fresh._image = 'after' then insert values (fresh.{", fresh.".join(columns)})""")

    def publish(self, store: WorkingFile, publication: Publication) -> None:
        """Iceberg commits one table at a time, so a publish is noted until its last table has changed."""
        store.set_state(self._unfinished, [publication])
        super().publish(store, publication)
        store.set_state(self._unfinished, [])

    def receive(self, store: WorkingFile) -> None:
        """First finishes a publish that was cut short, since readers have tables of two builds until then."""
        for publication in store.get_state(self._unfinished) or []:
            if publication.invocation == BuildState(self, store).invocation():
                # If it fails again, only a new build can mend it.
                with suppress(RunError):
                    super().publish(store, publication)
            store.set_state(self._unfinished, [])
        super().receive(store)

    @property
    def _unfinished(self) -> StateKey[list[Publication]]:
        return StateKey(f"unfinished publish to {self.description}", list[Publication])

    def update_marts(self, updates: list[MartUpdate], dropped: list[str]) -> None:
        """Each table changes in one commit. They run side by side, to keep the commits close together."""
        kinds: dict[str, str] = {}
        for layer in PUBLISHED_LAYERS:
            present = {f"{layer}.{name}": kind for name, kind in self.execute(self.listing(layer))}
            if not present:
                self.execute(f"create schema if not exists {self.prefix}{layer}")
            kinds |= present
        with ThreadPoolExecutor(MARTS_AT_ONCE, "publish") as pool:
            list(pool.map(lambda update: self._update_mart(update, kinds.get(update.table.lower())), updates))
        for table in dropped:
            if kind := kinds.get(table.lower()):
                self.execute(f"drop {kind} {self.table(table)}")

    def _update_mart(self, update: MartUpdate, kind: str | None) -> None:
        table, built = self.table(update.table), self.table(self.where_built(update.table))
        if not update.changed_keys:
            if kind == "view":
                self.execute(f"drop view {table}")
            self.execute(f"create or replace table {table} as select * from {built}")
            return
        columns = [self.name(row[0]) for row in self.execute(f"describe {built}")]
        # The log's keys get names of their own, since a deleted row has none in the built table.
        keys = {f"_starloom_key_{number}": name for number, name in enumerate(update.key)}

        def same_key(row: str) -> str:
            return " and ".join(f"{row}.{name} is not distinct from {logged}" for logged, name in keys.items())

        self.execute(f"""
            merge into {table} as kept
            using (
                select * from ({update.changed_keys}) as changed ({", ".join(keys)})
                left join (select *, true as _starloom_exists from {built}) as built on {same_key("built")}
            ) as fresh
            on {same_key("kept")}
            when matched and fresh._starloom_exists is null then delete
            when matched then update set {", ".join(f"{name} = fresh.{name}" for name in columns)}
            when not matched and fresh._starloom_exists then insert values (fresh.{", fresh.".join(columns)})""")

    def drop_schema(self, schema: str) -> None:
        self.execute(f"drop schema if exists {self.name(schema)} cascade")
