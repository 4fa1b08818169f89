"""DuckDB's types and rows, as MySQL takes them."""

from collections.abc import Iterable, Iterator

from loaders import sql
from starloom.destinations.rows import Rows, is_decimal, types_of

BYTES_PER_INSERT = 2**20
# A row holds 64 kB of bounded text at most, so a table with more columns of text than this gets none bounded.
MOST_BOUNDED_COLUMNS = 50
TYPES = types_of("mysql")


def column_types(rows: Rows) -> dict[str, str]:
    """The MySQL type of each column. Text is bounded where it fits, or every sort and join would go to disk."""
    widths = rows.text_widths if len(rows.text_widths) <= MOST_BOUNDED_COLUMNS else {}
    types = {}
    for name, kind in rows.types.items():
        text = f"varchar({widths[name]})" if widths.get(name) else "longtext"
        types[name] = kind if is_decimal(kind) else TYPES.get(kind, text)
    return types


def row_literal(types: dict[str, str]) -> str:
    """DuckDB SQL for those columns as a VALUES tuple. DuckDB writes it far faster than a driver."""
    literals = (f"coalesce({_literal(sql.name(name), kind)}, 'null')" for name, kind in types.items())
    return f"'(' || concat_ws(',', {', '.join(literals)}) || ')'"


def _literal(value: str, kind: str) -> str:
    if kind in ("float", "double"):
        # MySQL has no infinity and no NaN. Its own division by 0 gives NULL.
        return f"case when isfinite({value}) then printf('%.16e', {value}) end"
    if is_decimal(kind) or (kind in TYPES and kind.endswith(("int", "integer", "boolean"))):
        return f"cast({value} as varchar)"
    if kind == "blob":
        return f"'x''' || hex({value}) || ''''"
    if kind == "timestamp with time zone":
        value = f"timezone('UTC', {value})"
    text = f"cast({value} as varchar)"
    if kind not in TYPES:
        text = f"replace(replace({text}, '\\', '\\\\'), '''', '''''')"
    return f"'''' || {text} || ''''"


def insert_statements(table: str, literals: Iterable[list[str]]) -> Iterator[str]:
    """INSERTs of a size that any server takes, for batches of VALUES tuples. LOAD DATA is off in MySQL 8."""
    rows: list[str] = []
    size = 0
    for row in (row for batch in literals for row in batch):
        rows.append(row)
        if (size := size + len(row)) > BYTES_PER_INSERT:
            yield f"insert into {table} values {','.join(rows)}"
            rows, size = [], 0
    if rows:
        yield f"insert into {table} values {','.join(rows)}"
