"""The published audit.problems."""

from collections.abc import Iterator
from contextlib import contextmanager

import duckdb

from loaders import sql
from starloom.warehouse.base import Warehouse
from starloom.warehouse.built_in import reading_built_in
from starloom.warehouse.working_file import WorkingFile

TABLE = "audit.problems"


def count_problems(warehouse: Warehouse, store: WorkingFile | None = None) -> dict[tuple[str, str], int]:
    """The number of problems by source and table. A run passes its working file."""
    if not warehouse.is_published():
        return {}
    with reading_built_in(warehouse, [TABLE], store) as db:
        counted = db.execute("select source, table_name, count(*) from problems group by all").fetchall()
    return {(source, table): count for source, table, count in counted}


@contextmanager
def list_problems(warehouse: Warehouse, source: str = "", containing: str = "") -> Iterator[duckdb.DuckDBPyRelation]:
    with reading_built_in(warehouse, [TABLE]) as db:
        yield db.sql(f"""
            from problems
            where {sql.text(source)} in ('', source)
                and contains(lower(concat_ws(' ', table_name, record, reason, detail)), lower({sql.text(containing)}))
            order by source, table_name, reason, try_cast(record as hugeint), record, detail""")
