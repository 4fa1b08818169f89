"""Searches, sorts and pages a published table. Its SQL is the same on every target, and runs there."""

import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass

import duckdb

from loaders import sql
from starloom.history.health import Health
from starloom.outputs import tabular
from starloom.outputs.owner import mart_labels
from starloom.warehouse.base import Warehouse
from starloom.workspace import uploads
from starloom.workspace.project import starloom_project

# A backslash parts words as a space does. MySQL would take it for an escape.
WORD = re.compile(r"[^\s\\\0]+")
FIGURES = re.compile(r"[-\d.,:]+")
"""Matches a word that can be part of a number or a time."""
# The text of a number with at least two places and no further zeros at its end, and of a time to the second.
SHOWN_NUMBER = """case when position('.' in {0}) = 0 then {0}
    else substr(concat({0}, '0'), 1, greatest(length(trim(trailing '0' from {0})), position('.' in {0}) + 2)) end"""
SHOWN_TIME = "substr({0}, 1, 19)"


@dataclass(frozen=True)
class Selection:
    """Which rows of a table to show, and in which order."""

    search: str = ""
    """Words, each of which a row must have."""
    within: str = ""
    """The one column to search. Without it, all."""
    sort: str = ""
    descending: bool = False


def marts(warehouse: Warehouse) -> list[str]:
    return [f"marts.{name}" for name in warehouse.marts()] if warehouse.is_published() else []


def source_tables(warehouse: Warehouse) -> dict[str, tuple[str, str]]:
    """The published tables of raw that are worth a look, each with its source and its name there."""
    tables = Health(warehouse.workspace).tables()
    return {f"raw.{each.source}__{each.table}": (each.source, each.table) for each in tables}


class Browser:
    """One table of `marts` or `source_tables`, without its internal columns."""

    def __init__(self, warehouse: Warehouse, table: str, selection: Selection) -> None:
        self.warehouse, self.table, self.selection = warehouse, table, selection
        with warehouse.query(f"select * from {warehouse.table(table)} limit 0") as empty:
            hashes = self._hashes(empty.columns)
            types = dict(zip(empty.columns, empty.types, strict=True))
            first = mart_labels().get(table.removeprefix("marts."), {}).get("first_columns", [])
            shown = (name for name in (*first, *types) if name in types.keys() - hashes and not name.startswith("_"))
            self.types = {name: types[name].id for name in shown}
            """The type of each column that is shown, in the screen's order."""
            self.numbers = tabular.number_columns(empty)

    def count(self) -> int:
        with self.warehouse.query(f"select count(*) as n {self._picked_sql()}") as result:
            return int(result.fetchall()[0][0])

    def rows(self) -> AbstractContextManager[duckdb.DuckDBPyRelation]:
        return self.warehouse.query(self._sorted_sql())

    @contextmanager
    def page(self, offset: int, limit: int) -> Iterator[duckdb.DuckDBPyRelation]:
        # The targets agree on LIMIT, but not on OFFSET.
        with self.warehouse.query(f"{self._sorted_sql()} limit {offset + limit}") as result:
            yield result.limit(limit, offset)

    def _sorted_sql(self) -> str:
        """Empty cells come last. Ties are broken by the other columns, so that no row is on two pages."""
        name, selection = self.warehouse.dialect.name, self.selection
        columns = order = ", ".join(map(name, self.types))
        cells = ", ".join(f"{self._cell_sql(column)} as {name(column)}" for column in self.types)
        if selection.sort in self.types:
            first = name(selection.sort)
            order = f"{first} is null, {first} {'desc' if selection.descending else 'asc'}, {columns}"
        elif len(words := WORD.findall(selection.search)) == 1:
            # A row whose id is the very word comes first.
            ids = (self._text_sql(column) for column in self.types if re.search("(^|_)id$|^id[a-z]+$", column))
            order = "".join(f"case when {each} = {sql.text(words[0])} then 0 else 1 end, " for each in ids) + columns
        return f"select {cells} {self._picked_sql()} order by {order}"

    def _cell_sql(self, column: str) -> str:
        """A column as it is shown, searched and downloaded. An uploaded file is named without its folder."""
        name = self.warehouse.dialect.name(column)
        if column in ("file", "file_name") and self.types[column] == "varchar" and self.table.startswith("raw."):
            source = self.table.removeprefix("raw.").partition("__")[0]
            return f"replace({name}, {sql.text(f'{uploads.FOLDER}/{source}/')}, '')"
        return name

    def _picked_sql(self) -> str:
        conditions = [f"({self._has_word_sql(word)})" for word in WORD.findall(self.selection.search[:200])]
        return f"from {self.warehouse.table(self.table)} where {' and '.join(conditions) or 'true'}"

    def _text_sql(self, column: str) -> str:
        return f"cast({self._cell_sql(column)} as {self.warehouse.dialect.text_type})"

    def _has_word_sql(self, word: str) -> str:
        """A condition that some cell has the word as the screen shows it, with or without thousands separators."""
        tests, figures = [], word.replace(",", "").replace("\N{MINUS SIGN}", "-") or word
        for column in [self.selection.within] if self.selection.within in self.types else self.types:
            kind, text = self.types[column], self._text_sql(column)
            if kind == "boolean":
                text = f"case {self._cell_sql(column)} when true then 'yes' when false then 'no' end"
            if column not in self.numbers and not kind.startswith(("date", "time")):
                tests.append(f"position(lower({sql.text(word)}) in lower({text})) > 0")
            elif FIGURES.fullmatch(figures):
                shown = (SHOWN_NUMBER if column in self.numbers else SHOWN_TIME).format(text)
                padded = f"concat({text}, '0')" if figures.endswith("0") else text
                # The first test is quick, and spares most rows the second.
                tests.append(f"position('{figures}' in {padded}) > 0 and position('{figures}' in {shown}) > 0")
        return " or ".join(tests) or "false"

    def _hashes(self, columns: list[str]) -> set[str]:
        """The columns that hold a hash: keyed hashes, and the keys that Starloom makes for its own tables."""
        name = self.table.partition(".")[2]
        is_starlooms = any(path.stem == name for path in starloom_project().files("model"))
        keyed_hashes = set()
        for source in self.warehouse.workspace.catalog.values():
            for table in (table for table in source.tables if f"raw.{table.identifier}" == self.table):
                is_starlooms = bool(source.domain)
                keyed_hashes = {column.name for column in table.columns if column.keyed_hash}
        return keyed_hashes | {column for column in columns if is_starlooms and column.endswith("_key")}
