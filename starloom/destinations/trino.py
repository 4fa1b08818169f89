"""Trino with an Iceberg catalog, for `target: trino`."""

import re
import secrets
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import Any

import pyarrow as pa
import trino

from loaders.urls import Url
from starloom.common.errors import RunError
from starloom.destinations.base import Copy, Table, TargetDestination
from starloom.destinations.rows import Rows

ROWS_PER_FILE = 1_000_000
TABLES_AT_ONCE = 8
READS = re.compile(r"(\s|\(|--.*\n|/\*(?s:.*?)\*/)*(select|with|values|table|show|describe)\b", re.IGNORECASE)


class Trino(TargetDestination):
    """The URL's database is the catalog. Its options are `http_scheme` and `cert`, as in dbt-trino's profile."""

    title, driver_errors = "Trino", (trino.exceptions.Error, trino.exceptions.HttpError, OSError)
    drop_schema = "drop schema if exists {} cascade"
    has_transactions = False

    def __init__(self, url: Url) -> None:
        certificate = url.options.get("cert", "True")
        self.connection = trino.dbapi.connect(  # type: ignore[no-untyped-call]
            host=url.host,
            port=url.port,
            user=url.user,
            catalog=url.database,
            http_scheme=url.options.get("http_scheme") or ("https" if url.password else "http"),
            auth=trino.auth.BasicAuthentication(url.user, url.password) if url.password else None,
            verify={"True": True, "False": False}.get(certificate, certificate),
        )

    def apply(self, changes: Sequence[Copy], dropped: Sequence[Table] = ()) -> None:
        """The tables change side by side, to keep their commits close together."""
        kinds: dict[Table, str] = {}
        for schema in {schema for schema, _ in (*(change.table for change in changes if change.is_whole), *dropped)}:
            self.prepare_schema(schema)
            kinds |= {(schema, name): kind for name, kind in self.execute(self.listing(schema))}

        def kind_of(table: Table) -> str | None:
            return kinds.get((table[0], table[1].lower()))

        with ThreadPoolExecutor(TABLES_AT_ONCE, "publish") as pool:
            list(pool.map(lambda change: self._change(change, kind_of(change.table) == "view"), changes))
        self.execute(*(f"drop {kind_of(table)} {self.name(*table)}" for table in dropped if kind_of(table)))

    def _change(self, change: Copy, is_a_view: bool) -> None:
        table, rows = self.name(*change.table), change.source_query or f"select * from {self.name(*change.source)}"
        if change.is_whole:
            self.execute(*([f"drop view {table}"] if is_a_view else []), f"create or replace table {table} as {rows}")
            return
        columns = [self.name(row[0]) for row in self.execute(f"describe {table}")]
        # The changed keys get names of their own, since a deleted row has none among the new rows.
        keys = {f"_starloom_key_{number}": name for number, name in enumerate(change.key)}

        def same_key(row: str) -> str:
            return " and ".join(f"{row}.{name} is not distinct from {logged}" for logged, name in keys.items())

        self.execute(f"""
            merge into {table} as kept
            using (
                select * from ({change.changed_keys}) as changed ({", ".join(keys)})
                left join (select *, true as _starloom_exists from ({rows})) as built on {same_key("built")}
            ) as fresh
            on {same_key("kept")}
            when matched and fresh._starloom_exists is null then delete
            when matched then update set {", ".join(f"{name} = fresh.{name}" for name in columns)}
            when not matched and fresh._starloom_exists then insert values (fresh.{", fresh.".join(columns)})""")

    def stage(self, table: Table, rows: Rows) -> None:
        """pyiceberg writes the files, and Trino's catalog then adopts them, so any kind of catalog will do."""
        from pyiceberg.catalog.memory import InMemoryCatalog

        schema, name = table
        # Where the catalog keeps the schema's files, whether on a shared disk or in an object store.
        [(definition,)] = self.execute(f"show create schema {self.name(schema)}")
        if not (found := re.search(r"location = '([^']+?)/*'", definition)):
            raise RunError("schema_has_no_location", schema=schema)
        location = f"{found[1]}/{name}-{secrets.token_hex(8)}"
        batches = rows.db.sql(rows.query).to_arrow_reader(ROWS_PER_FILE)
        try:
            with closing(InMemoryCatalog("staging", warehouse=location)) as catalog:
                catalog.create_namespace(schema)
                written = catalog.create_table(table, batches.schema, location)
                for batch in batches:
                    written.append(pa.Table.from_batches([batch]))
        except OSError as error:
            raise RunError("table_files_not_written", location=found[1], answer=error) from None
        arguments = ", ".join(map(self.literal, (*table, location, written.metadata_location.rpartition("/")[2])))
        self.execute(f"drop table if exists {self.name(*table)}", f"call system.register_table({arguments})")

    def swap(self, staged: Table, table: Table) -> None:
        new = self.name(*staged)
        self.execute(f"create or replace table {self.name(*table)} as select * from {new}", f"drop table {new}")

    def forbid_writing(self, statement: str) -> None:
        if not READS.match(statement):
            raise RunError("statement_does_not_read")

    def duckdb_type(self, column: Sequence[Any]) -> str:
        kind = re.sub(r"^timestamp.*", "timestamp", column[1])
        is_shared = re.fullmatch(r"boolean|\w*int(eger)?|real|double|decimal\(.*\)|date|timestamp", kind)
        return kind if is_shared else "varchar"
