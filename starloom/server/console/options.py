"""Reads what a form says of a source's settings, as changes to its entry in starloom.yml."""

import re
from collections.abc import Mapping
from typing import Any

from babel.numbers import is_currency

from loaders.catalog import Source, Table, plain
from loaders.errors import SettingError
from loaders.options import TableOptions
from starloom.common.yaml_file import inline
from starloom.server.console.domain_pages import ask_domain
from starloom.setup.add.names import SECRET, snake
from starloom.setup.add.plan import SourcePlan

TEXT_KEYS = ("date_format", "decimal", "encoding", "sheet")
"""The keys that take a field's text as it is. An empty field takes the key out."""


def read_changes(form: Mapping[str, str], source: Source) -> dict[str, Any]:
    """The changes for the fields that the form has. No field can change where a source is read from."""
    changes: dict[str, Any] = {key: form[key].strip() or None for key in TEXT_KEYS if key in form}
    if encoding := changes.get("encoding"):
        _check_encoding(encoding)
    if "prefix" in form:
        changes["prefix"] = form["prefix"].strip()
    if "compare_rows" in form:
        changes["changes"] = None
    if "timeout_minutes" in form:
        changes["timeout"] = f"{whole_number(form['timeout_minutes'], 'The wait', 1, 1440)}m"
    return changes | ask_domain(source, "read_changes", form)


def read_names(form: Mapping[str, str], plan: SourcePlan) -> dict[str, Any] | None:
    """The source's whole `tables`, from the form in which the owner picks the names of its tables and columns."""
    tables = {table.name: entry for table in plan.described.tables if (entry := _table_entry(form, plan, table))}
    return inline(tables) or None


def _table_entry(form: Mapping[str, str], plan: SourcePlan, table: Table) -> dict[str, Any]:
    """The names that differ from the table's description. The form has a field TABLE, and TABLE.COLUMN for each."""
    now = next(each for each in plan.source.tables + plan.source.switched_off if each.name == table.name)
    keys = (key for key in plan.options.tables if plain(key) in (plain(table.name), plain(table.source_name)))
    before = plan.options.tables.get(next(keys, ""), TableOptions())
    name = form.get(table.name, now.source_name)
    current = {column.name: column.source_name for column in now.columns}
    titles = {each: form.get(f"{table.name}.{each.name}", current[each.name]) for each in table.read_columns}
    extra = [field.partition("+")[2] for field in form if field.startswith(f"{table.name}+")]

    # What is not offered can be a secret, which is never copied.
    new = {title for each, title in titles.items() if title != current[each.name]} | (
        set(extra) - {*before.extra, *before.filter}
    )
    offered_tables = (each for each in plan.contents.tables if not SECRET.search(snake(each, "table")))
    if new - {"", *plan.contents.titles.get(table.name, [])} or name not in ("", now.source_name, *offered_tables):
        raise SettingError("name_not_offered")
    chosen = [title for title in (*titles.values(), *extra) if title]
    if twice := [title for title in chosen if chosen.count(title) > 1]:
        raise SettingError("title_chosen_twice", title=twice[0])
    entry = {
        "from": name != table.source_name and name,
        "skip": not name,
        "columns": {each.name: title for each, title in titles.items() if title.lower() != each.source_name.lower()},
        "extra": {title: before.extra.get(title) for title in extra},
        "filter": before.filter,
    }
    return {key: value for key, value in entry.items() if value}


def currency_code(text: str) -> str:
    if not is_currency(code := text.strip().upper()):
        raise SettingError("currency_invalid")
    return code


def whole_number(text: str, what: str, lowest: int, highest: int) -> int:
    if not re.fullmatch("[0-9]{1,10}", text.strip()) or not lowest <= int(text) <= highest:
        raise SettingError("number_out_of_range", what=what, lowest=lowest, highest=highest)
    return int(text)


def _check_encoding(encoding: str) -> None:
    try:
        "a".encode(encoding)
    except (LookupError, ValueError):
        raise SettingError("no_such_encoding") from None
