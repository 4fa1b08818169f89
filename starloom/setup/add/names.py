"""Gives a user's tables and columns their names in the warehouse, and leaves out columns that look like secrets."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, count

import pyarrow as pa
import pyarrow.compute as pc
from slugify import slugify

from loaders.catalog import Column, Table
from loaders.files.sheet import TYPED
from loaders.files.values.vocabulary import last_word_is
from loaders.messages import Message
from loaders.resources import read_data

# The longest name. With the source's name and dbt's suffixes, a table's must fit the 64 characters that MySQL allows.
MAX_NAME_LENGTH = 40
NAMES = read_data(__file__, "names.yml")
SECRET = re.compile(NAMES.secret)


def snake(text: str, kind: str) -> str:
    """A title or a camelCase name in snake_case. One that starts with no letter gets `kind` in front: column_2024."""
    spaced = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", text)
    name = slugify(spaced, separator="_", entities=False, replacements=[("%", " percent "), ("#", " number ")])
    return (name if name[:1].isalpha() else f"{kind}_{name}")[:MAX_NAME_LENGTH].rstrip("_")


def claim_unique(name: str, taken: set[str]) -> str:
    """The first of name, name_2, name_3 and so on that is not in `taken`. It is added to `taken`."""
    numbered = (f"{name}_{number}" for number in count(2))
    taken.add(unique := next(each for each in chain([name], numbered) if each not in taken))
    return unique


def holds_secrets(name: str, cells: pa.DictionaryArray) -> bool:
    """Whether a column of a file is named like a secret, and has cells that could be one. An empty one may get any."""
    if not SECRET.search(name) or last_word_is(name, "only_amount", "count", "date"):
        return False
    cells = cells.unique().dictionary_decode()
    suspects = cells.filter(pc.invert(pc.match_substring_regex(cells, f"(?i)^{TYPED}?({NAMES.harmless_cell})$")))
    if not len(cells) or (len(suspects) and re.search(NAMES.surely_secret, name)):
        return True
    pattern = NAMES.card_cell if re.search(NAMES.card_number, name) else NAMES.key_cell
    return bool(pc.any(pc.match_substring_regex(pc.utf8_ltrim(suspects, TYPED), pattern)).as_py())


def _is_secret(name: str, column: Column) -> bool:
    """Whether to leave a column out. Where its values were not seen, a time, a flag or a fraction is no secret."""
    if column.is_secret is not None:
        return column.is_secret
    return bool(SECRET.search(name)) and column.type.kind in ("text", "integer", "decimal") and not column.type.scale


def named(tables: Iterable[Table], taken: set[str], notes: list[Message]) -> Iterator[Table]:
    """Renames tables and columns from the source's names to the warehouse's, and picks each table's watermark.

    Columns that look like secrets are left out, with a note. `taken` holds the table names in use.
    """
    for table in tables:
        # No column may be called rowid: it would hide DuckDB's own, by which a merge finds rows quickly.
        taken_columns = {"rowid"}
        new_names = {column.name: claim_unique(snake(column.name, "column"), taken_columns) for column in table.columns}
        if secrets := [column.name for column in table.columns if _is_secret(new_names[column.name], column)]:
            notes.append(Message("secret_columns_left_out", their_table=table.source_name, columns=secrets))
        columns = tuple(
            replace(column, name=new_names[column.name]) for column in table.columns if column.name not in secrets
        )
        if not columns:
            continue
        name = claim_unique(snake(table.name, "table"), taken)
        key_has_secret = any(column in secrets for column in table.key)
        timestamps = [column.name for column in columns if column.type.kind == "timestamp"]
        # A column of a file is a problem unless the YAML either has it or leaves it out.
        left_out = tuple(column.source_name for column in table.columns if column.is_secret)
        yield replace(
            table,
            name=name,
            identifier=f"{table.source}__{name}",
            columns=columns,
            leave_out=replace(table.leave_out, columns=left_out),
            key=() if key_has_secret else tuple(new_names[column] for column in table.key),
            watermark=next((column for column in timestamps if column in NAMES.watermarks), None),
        )
