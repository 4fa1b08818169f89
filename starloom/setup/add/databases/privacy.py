"""What `add` leaves in a database, besides columns named like secrets: personal data, and the values of settings."""

import re
from dataclasses import dataclass, replace

import duckdb
import yaml

from loaders.catalog import Table
from loaders.databases.reader import DatabaseReader
from loaders.errors import SettingError
from loaders.landing.raw_table import RawTable
from loaders.messages import Message
from starloom.common import domains
from starloom.setup.add.names import NAMES, SECRET, snake


@dataclass(frozen=True)
class Application:
    """A known application's tables in a database. Each field but `prefix` is a key of a domain's privacy/rules.yml."""

    prefix: str
    kind: str
    """The built-in source that copies it safely."""
    known_by: dict[str, list[str]]
    """Tables with some of their columns. Any one is enough, since a user or a backup may lack the others."""
    refused_tables: list[str]
    """Those that only the built-in source may copy."""
    personal_patterns: list[str]
    personal_columns: list[str]
    """Further ones, as table.column."""
    refusal: str
    note: str
    """The codes of the messages for tables that are refused, and for columns that are left out."""

    def is_personal(self, table: str, column: str) -> bool:
        is_listed = f"{table.removeprefix(self.prefix)}.{column}" in self.personal_columns
        return table.startswith(self.prefix) and bool(is_listed or re.search("|".join(self.personal_patterns), column))


def find_applications(reader: DatabaseReader) -> list[Application]:
    """Each known application in the database, once for each prefix that its tables have."""
    found = []
    for path in sorted(domains.FOLDER.glob("*/privacy/rules.yml")):
        rules = yaml.safe_load(path.read_bytes())
        prefixes = {
            name.lower().removesuffix(table)
            for table, columns in rules["known_by"].items()
            for name in reader.names
            if name.lower().endswith(table) and {*columns} <= {each.name.lower() for each in reader.columns_of(name)}
        }
        found += [Application(prefix, **rules) for prefix in sorted(prefixes)]
    return found


def refuse_unsafe_tables(source: str, applications: list[Application], wanted: list[str]) -> None:
    """Refuses all tables of an application's database, and those that only its built-in source copies safely."""
    for each in applications:
        if not wanted or {each.prefix + table for table in each.refused_tables} & {name.lower() for name in wanted}:
            raise SettingError(each.refusal, name=source, kind=each.kind)


def without_private_columns(
    table: Table, reader: DatabaseReader, applications: list[Application], notes: list[Message]
) -> Table:
    """The table without an application's personal columns, and without the values of settings. Each gets a note."""
    name, columns = table.source_name.lower(), [column.name for column in table.columns]
    personal = [column for column in columns if any(each.is_personal(name, column.lower()) for each in applications)]
    left_out = {each.note: personal for each in applications if name.startswith(each.prefix)}
    left_out["setting_values_left_out"] = _values_of_settings(table, reader)
    notes += [Message(code, their_table=table.source_name, columns=names) for code, names in left_out.items() if names]
    private = {column for names in left_out.values() for column in names}
    kept = tuple(column for column in table.columns if column.name not in private)
    return replace(table, columns=kept, key=() if private & set(table.key) else table.key)


def _values_of_settings(table: Table, reader: DatabaseReader) -> list[str]:
    """The value columns of a key-value table, if it is named like settings or a key of it is named like a secret."""
    texts = [column for column in table.columns if column.type.kind == "text"]
    keys = tuple(column for column in texts if re.search(NAMES.key_column, snake(column.name, "column")))
    values = [column.name for column in texts if re.search(NAMES.value_column, snake(column.name, "column"))]
    if not keys or not values:
        return []
    if re.search(NAMES.settings_table, table.source_name.lower()):
        return values
    with duckdb.connect() as db:
        for batch in reader.read(replace(table, columns=keys, key=()), RawTable(db, "keys")).batches:
            names = {name for key in keys for name in batch[key.name].unique().to_pylist() if name}
            if any(SECRET.search(re.sub(r"\W", "_", name.lower())) for name in names):
                return values
    return []
