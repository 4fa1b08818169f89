"""Our names for a user's tables and columns, and the columns that are better left where they are."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from slugify import slugify

from loaders.catalog import Table

# With the source's name and dbt's suffixes, a table's name must fit the 64 characters that MySQL allows.
LONGEST = 40
SECRET = re.compile(
    r"pass_?word|passwd|passphrase|passwort|(^|_)((user)?pass|salt|pin|hash)$"
    r"|(^|_)(secrets?|pwd?|token|otp|totp|cvv|cvc|ssn|credentials?)(_|$)"
    r"|(api|access|private|encryption|auth|license|session)_?(key|token|code)|(card|(^|_)cc)_?(num|no$)|session_id"
)
WATERMARKS = ("updated_at", "modified_at", "date_modified", "last_modified", "last_update", "updated_on")


def snake(text: str, kind: str) -> str:
    spaced = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", text)
    name = slugify(spaced, separator="_", entities=False, replacements=[("%", " percent "), ("#", " number ")])
    return (name if name[:1].isalpha() else f"{kind}_{name}")[:LONGEST].rstrip("_")


def _unused(name: str, taken: set[str]) -> str:
    candidate, number = name, 1
    while candidate in taken:
        number += 1
        candidate = f"{name}_{number}"
    taken.add(candidate)
    return candidate


def named(tables: Iterable[Table], taken: set[str], notes: list[str]) -> Iterator[Table]:
    """Takes tables that have the source's names for everything."""
    for table in tables:
        # DuckDB has a hidden column rowid, which the landing step needs.
        used = {"rowid"}
        names = {column.name: _unused(snake(column.name, "column"), used) for column in table.columns}
        if secrets := [theirs for theirs, ours in names.items() if SECRET.search(ours)]:
            notes.append(f"Left out of {table.source_name}, as they look like secrets: {', '.join(secrets)}.")
        columns = tuple(replace(each, name=names[each.name]) for each in table.columns if each.name not in secrets)
        if not columns:
            continue
        name = _unused(snake(table.name, "table"), taken)
        yield replace(
            table,
            name=name,
            identifier=f"{table.source}__{name}",
            columns=columns,
            key=() if set(table.key) & set(secrets) else tuple(names[each] for each in table.key),
            watermark=next((c.name for c in columns if c.name in WATERMARKS and c.type.kind == "timestamp"), None),
        )
