"""Names and text as DuckDB reads them."""

from collections.abc import Iterable


def name(identifier: str) -> str:
    return '"' + identifier.replace('"', '""') + '"'


def names(identifiers: Iterable[str], of: str = "") -> str:
    return ", ".join(f"{of}.{name(each)}" if of else name(each) for each in identifiers)


def qualified(table: str) -> str:
    """From a name such as marts.fct_orders."""
    return ".".join(map(name, table.split(".", 1)))


def text(value: str) -> str:
    return "'" + value.replace("'", "''") + "'"


def same(identifiers: Iterable[str], left: str, right: str) -> str:
    return " and ".join(f"{left}.{name(each)} is not distinct from {right}.{name(each)}" for each in identifiers)


def unmatched(left: str, right: str) -> str:
    """The rows that one query has more often than the other."""
    return f"({left} except all {right}) union all ({right} except all {left})"
