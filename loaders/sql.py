"""Pieces of DuckDB SQL: statements from files, quoted names, string literals and comparisons."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path


@cache
def statements(file: Path) -> dict[str, str]:
    """The pieces of a .sql file, each of which is under a line such as `-- name: totals`."""
    _, *pieces = re.split(r"(?m)^-- name: (\w+)$", file.read_text("utf-8"))
    return {name: text.strip() for name, text in zip(pieces[::2], pieces[1::2], strict=True)}


def name(identifier: str) -> str:
    """A quoted identifier."""
    return '"' + identifier.replace('"', '""') + '"'


def names(identifiers: Iterable[str]) -> str:
    """A comma-separated list of quoted columns."""
    return ", ".join(map(name, identifiers))


def qualified(table: str) -> str:
    """A quoted schema and table, from a name such as marts.visits."""
    return ".".join(map(name, table.split(".", 1)))


def text(value: str) -> str:
    """A string literal."""
    return "'" + value.replace("'", "''") + "'"


def same(identifiers: Iterable[str], left: str, right: str) -> str:
    """A condition that two tables agree on these columns, where NULL equals NULL."""
    return " and ".join(f"{left}.{column} is not distinct from {right}.{column}" for column in map(name, identifiers))
