"""The dbt source YAML, which is the only description of what to copy."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, get_args

import yaml

from loaders.column_types import ColumnType
from loaders.errors import SettingError

HISTORY, VALID_FROM, VALID_TO = "__history", "_valid_from", "_valid_to"
"""The ending of the name of a table's history, and the columns that say when each version held."""

Holds = Literal["period", "period_start", "value", "currency", "group", "file", "row"]
"""What a column can hold of a spreadsheet, other than the cells under a title. docs/spreadsheets.md describes each."""
Role = Literal["main", "supporting", "included", "internal"]
"""What a source is to its domain:

main        listing it in starloom.yml puts the domain in use
supporting  it adds to the domain's figures, and alone gives none
included    it is supporting, and is loaded with the main sources whether or not it is listed
internal    Starloom fills it, and starloom.yml cannot list it
"""


@dataclass(frozen=True)
class Column:
    """A column of raw. `source_name` is what the source calls it. docs/sources.md describes the other fields."""

    name: str
    type: ColumnType
    source_name: str = ""
    only_where: dict[str, list[str]] = field(default_factory=dict, hash=False)
    optional: bool = False
    keyed_hash: bool | str = False
    """True hashes under the workspace's secret key. A text is the key itself, so that a model can compute the hash."""
    holds: Holds | None = None
    percent: bool = False
    keep_text: bool = False
    is_secret: bool | None = None
    """What `add` makes of the column's values. None if it has seen only the name."""
    titles: tuple[str, ...] = ()
    """The titles that it can have in a file, as in several languages."""
    keep: str | None = None
    """A pattern. Only the parts of a cell that match it land."""
    id_of: str | None = None
    """What it identifies, such as a car. It is declared as a number, and lands as text where the source has text."""

    @property
    def source_names(self) -> tuple[str, ...]:
        """All that the source may call it. A name that the user has given comes first."""
        return self.titles if self.source_name in self.titles[:1] else (self.source_name, *self.titles)


@dataclass(frozen=True)
class LeaveOut:
    """The parts of a spreadsheet that are not loaded, and that the user has said are no problem."""

    columns: tuple[str, ...] = ()
    rows: tuple[str, ...] = ()
    """How the rows start. An entry of the table lands even if it starts in the same way."""
    sheets: tuple[str, ...] = ()

    def has_row(self, first_cell: str) -> bool:
        return first_cell.casefold().startswith(tuple(start.casefold() for start in self.rows))


@dataclass(frozen=True)
class Labels:
    """What an owner reads for a source or a table in the console, the report and mail: its `meta.starloom_labels`."""

    name: str | None = None
    """Without one, its own name is used. A table whose label is empty goes by its source's."""
    kind: str = "database"
    """What one such source is called in a sentence."""
    record: str = ""
    """What comes before the key of one of a table's rows, such as "Order line"."""
    title: str = ""
    """A source's heading under "Add a source". One without a title is not offered there."""
    hint: str = ""
    """What to bring."""
    rank: int = 100
    """Its place in that list. From 100 on, it is among the rarer trades."""
    file: str = ""
    """What one file holds, for a source with a `format`."""
    file_endings: Sequence[str] = ()
    """What the names of such files end with."""
    file_help: str = ""
    """Where to get its file, or what the file must hold."""


@dataclass(frozen=True)
class Table:
    """A table of raw. `identifier` is its name there, and `source_name` is what the source calls it."""

    source: str
    name: str
    identifier: str
    source_name: str
    columns: tuple[Column, ...]
    key: tuple[str, ...] = ()
    watermark: str | None = None
    optional: bool = False
    filter: dict[str, list[str]] = field(default_factory=dict)
    may_empty: bool = False
    is_one_sheet: bool = False
    """Whether only the sheet of its source name will do. Otherwise any sheet that has its columns does."""
    title: str | None = None
    """The text above its header, where a sheet has several tables with the same columns."""
    totals: bool = True
    count_repeats: bool | None = None
    """With no key: whether a row counts again where an earlier file has it whole. None makes that a problem."""
    leave_out: LeaveOut = LeaveOut()
    history: tuple[str, ...] = ()
    created_column: str | None = None
    """When each row was made. That and its key never change, so they identify the database."""
    recency_columns: tuple[str, ...] = ()
    """The times and ids whose highest values show how recent a backup is."""
    only_with: str | None = None
    """The option of its source in starloom.yml without which it is not copied."""
    append_only: bool = False
    """Whether its rows are only ever added, and no source can give them again. Even a full refresh keeps them."""
    source_column: str | None = None
    """In a table of an internal source: the column that names the source which a row is about, and is removed with."""
    labels: Labels = Labels()

    def __str__(self) -> str:
        return f"{self.source}.{self.name}"

    def column(self, name: str) -> Column:
        return self._by_name[name]

    @cached_property
    def _by_name(self) -> dict[str, Column]:
        return {column.name: column for column in self.columns}

    def with_column(self, name: str, /, **changes: Any) -> "Table":
        columns = (replace(column, **changes) if column.name == name else column for column in self.columns)
        return replace(self, columns=tuple(columns))

    @property
    def history_table(self) -> "Table":
        """The table of raw that has the versions of its `history` columns."""
        columns = [self.column(name) for name in (*self.key, *self.history)]
        columns += [Column(name, ColumnType.parse("timestamp")) for name in (VALID_FROM, VALID_TO)]
        name = self.name + HISTORY
        return Table(self.source, name, self.identifier + HISTORY, name, tuple(columns), (*self.key, VALID_FROM))

    @property
    def fingerprint_columns(self) -> set[str]:
        return {*self.recency_columns, *((*self.key, self.created_column) if self.created_column else ())}

    @property
    def read_columns(self) -> list[Column]:
        """The columns that the source has under a name of their own. One with no such name is not read."""
        return [column for column in self.columns if column.source_name and not column.holds]

    @cached_property
    def is_long(self) -> bool:
        """Whether it has a row for each period of a sheet that has a column for each."""
        return any(column.holds == "value" for column in self.columns)


@dataclass(frozen=True)
class Source:
    name: str
    tables: tuple[Table, ...]
    domain: str | None = None
    """The group of Starloom's models that reads it, which have a folder of that name."""
    prefixed: bool = False
    """Whether the names of its tables have a prefix that must be found, such as oc_."""
    format: str | None = None
    """The format of its files, where a domain's own reader takes them."""
    domain_role: Role = "main"
    shared_with: tuple[str, ...] = ()
    """The further domains that read it."""
    path_table: str | None = None
    """The one table that its `path` fills, where its domain loads the others."""
    labels: Labels = Labels()
    switched_off: tuple[Table, ...] = ()
    """The tables with an `only_with` that is not set, and those that starloom.yml skips."""
    copy_of: str | None = None
    """The built-in source that it is a copy of, which starloom.yml gives as its `kind`."""
    has_common_name: bool = False
    """Whether `add` takes other tables under its name as a source of the user's own."""

    @property
    def kind(self) -> str:
        return self.copy_of or self.name

    @property
    def has_fixed_names(self) -> bool:
        """Whether a program names its tables and columns, and never its user."""
        return self.prefixed or bool(self.labels.file)

    @property
    def stored_tables(self) -> list[Table]:
        """All that it has in raw: its tables, and their histories."""
        return [*self.tables, *(table.history_table for table in self.tables if table.history)]

    def is_used_by(self, domains: Collection[str]) -> bool:
        return self.domain is None or not {self.domain, *self.shared_with}.isdisjoint(domains)

    def switched_on(self, options: Collection[str]) -> "Source":
        """This source with the tables that those options ask for."""
        wanted = tuple(table for table in self.switched_off if table.only_with in options)
        others = tuple(table for table in self.switched_off if table not in wanted)
        return replace(self, tables=self.tables + wanted, switched_off=others)

    def copied_as(self, name: str) -> "Source":
        """Another source of this kind, with raw tables of its own. An owner knows it by its name."""
        tables, switched_off = (
            tuple(replace(table, source=name, identifier=f"{name}__{table.name}") for table in some)
            for some in (self.tables, self.switched_off)
        )
        labels = replace(self.labels, name=None)
        return replace(self, name=name, copy_of=self.name, tables=tables, switched_off=switched_off, labels=labels)

    def can_do_without(self, table: Table, column: Column | None = None) -> bool:
        """Whether starloom.yml may skip a table or a column. Starloom's own models need all that is not optional."""
        if column:
            return column.name not in table.filter and (
                column.optional or not (self.domain or column.name in table.key)
            )
        return not self.domain

    def only(self, table_name: str) -> "Source":
        return replace(self, tables=tuple(table for table in self.tables if table.name == table_name))


def plain(name: str) -> str:
    """A name without the case, spaces and punctuation that people vary."""
    return re.sub(r"[\s_.\-]", "", name).casefold()


def read_sources(model_files: Iterable[Path]) -> dict[str, Source]:
    """Every dbt source with `loader: starloom`. As in dbt, one source may be described in several files."""
    sources: dict[str, Source] = {}
    for path in model_files:
        if path.suffix not in (".yml", ".yaml") or b"loader" not in (content := path.read_bytes()):
            continue
        try:
            for entry in (yaml.load(content, yaml.CSafeLoader) or {}).get("sources") or []:
                if entry.get("loader") == "starloom":
                    source = _source(entry)
                    sources[source.name] = _joined(sources[source.name], source) if source.name in sources else source
        except KeyError as error:
            raise SettingError("source_yaml_lacks_key", file=path, key=error.args[0]) from None
        except (yaml.YAMLError, ValueError, TypeError, AttributeError) as error:
            raise SettingError("source_yaml_invalid", file=path, reason=error) from None
    return sources


def _joined(first: Source, second: Source) -> Source:
    if doubled := {table.name for table in first.tables} & {table.name for table in second.tables}:
        raise ValueError(f"the table {first.name}.{min(doubled)} is described twice")
    return replace(
        first,
        tables=first.tables + second.tables,
        switched_off=first.switched_off + second.switched_off,
        **{key: getattr(first, key) or getattr(second, key) for key in ("domain", "prefixed", "format")},
    )


def _condition(entry: dict[str, Any]) -> dict[str, list[str]]:
    """Reads a `filter` or an `only_where`: the values that each of some columns may have."""
    if not all(isinstance(values, list) and values for values in entry.values()):
        raise ValueError("filter and only_where take a list of values for each column, such as {code: [tax]}")
    return {name: [str(value) for value in values] for name, values in entry.items()}


def _meta(entry: dict[str, Any]) -> dict[str, Any]:
    return dict(entry.get("config", {}).get("meta") or entry.get("meta") or {})


def _given(meta: dict[str, Any], *keys: str) -> dict[str, Any]:
    """Those of the keys that a meta has, each of which is a field of the same name."""
    return {key: meta[key] for key in keys if key in meta}


def _labels(entry: dict[str, Any]) -> Labels:
    return Labels(**_meta(entry).get("starloom_labels", {}))


def _source_name(entry: dict[str, Any]) -> str:
    meta = _meta(entry)
    return _text(meta.get("sheet") or meta.get("from", (meta.get("titles") or [entry["name"]])[0]))


def _text(name: object) -> str:
    # dbt renders this YAML as Jinja, so a name with braces is written as a list of harmless parts.
    return "".join(name) if isinstance(name, list) else str(name)


def _leave_out(meta: dict[str, Any]) -> LeaveOut:
    lists = meta.get("leave_out") or {}
    if not isinstance(lists, dict) or lists.keys() - {"columns", "rows", "sheets"}:
        raise ValueError("write leave_out: {columns: [...], rows: [...], sheets: [...]}, or some of these")
    as_lists = {kind: names if isinstance(names, list) else [names] for kind, names in lists.items()}
    return LeaveOut(**{kind: tuple(map(_text, names)) for kind, names in as_lists.items()})


def _column(entry: dict[str, Any]) -> Column:
    meta = _meta(entry)
    if meta.get("holds") and meta["holds"] not in get_args(Holds):
        raise ValueError(f"holds: of the column {entry['name']} must be one of {', '.join(get_args(Holds))}")
    given = _given(meta, "holds", "optional", "keyed_hash", "percent", "keep_text", "keep", "id_of")
    given["titles"] = tuple(meta.get("titles", ()))
    only_where = _condition(meta.get("only_where", {}))
    return Column(entry["name"], ColumnType.parse(entry["data_type"]), _source_name(entry), only_where, **given)


def _source(entry: dict[str, Any]) -> Source:
    tables = [_table(entry["name"], table) for table in entry["tables"]]
    # A history is described for dbt's sake. The landing step writes it, and no reader does.
    histories = {table.name + HISTORY for table in tables if table.history}
    always = tuple(table for table in tables if not table.only_with and table.name not in histories)
    switched_off = tuple(table for table in tables if table.only_with)
    given = _given(_meta(entry), "domain", "prefixed", "format", "domain_role", "path_table", "has_common_name")
    given["shared_with"] = tuple(_meta(entry).get("shared_with", ()))
    if entry["name"] == "starloom":
        given["domain_role"] = "internal"
    return Source(entry["name"], always, switched_off=switched_off, labels=_labels(entry), **given)


def _table(source: str, entry: dict[str, Any]) -> Table:
    meta = _meta(entry)
    key, history = meta.get("key") or (), meta.get("history") or ()
    table = Table(
        source=source,
        name=entry["name"],
        identifier=entry["identifier"],
        source_name=_source_name(entry),
        columns=tuple(map(_column, entry["columns"])),
        key=(key,) if isinstance(key, str) else tuple(key),
        filter=_condition(meta.get("filter", {})),
        is_one_sheet="sheet" in meta,
        title=_text(meta["title"]) if "title" in meta else None,
        leave_out=_leave_out(meta),
        labels=_labels(entry),
        history=(history,) if isinstance(history, str) else tuple(history),
        recency_columns=tuple(meta.get("recency_columns", ())),
        **_given(meta, "created_column", "watermark", "optional", "may_empty", "totals", "only_with", "append_only"),
        **_given(meta, "count_repeats", "source_column"),
    )
    if table.history and (not table.key or {*table.history} & {*table.key}):
        raise ValueError(f"the history of {table} needs a key, and lists columns other than the key's")
    if source != "starloom" and table.identifier != f"{source}__{table.name}":
        raise ValueError(f"the identifier of {table} must be {source}__{table.name}")
    conditional = {column.name: column.only_where for column in table.columns if column.only_where}
    if conditional.keys() & {*table.key, table.watermark}:
        raise ValueError(f"the key and the watermark of {table} cannot have only_where")
    named = {table.watermark}.union(table.key, table.history, table.filter, *conditional.values())
    if unknown := named.union(table.fingerprint_columns) - {None, *(column.name for column in table.columns)}:
        raise ValueError(f"the meta of {table} names {unknown.pop()!r}, which is not one of its columns")
    if table.created_column and not (table.key and table.column(table.created_column).type.kind == "timestamp"):
        raise ValueError(f"the created_column of {table} must be a timestamp, and needs a key")
    if {table.column(name).type.kind for name in table.recency_columns} - {"integer", "date", "timestamp"}:
        raise ValueError(f"the recency_columns of {table} must be whole numbers, dates or timestamps")
    return table
