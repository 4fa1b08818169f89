"""The published audit.problems."""

from collections.abc import Iterator
from contextlib import contextmanager

import duckdb

from loaders import sql
from starloom.warehouse import Warehouse
from starloom.warehouse.working_file import WorkingFile

TABLE = "audit.problems"


def count_problems(warehouse: Warehouse, store: WorkingFile | None = None) -> dict[tuple[str, str], int]:
    """By source and table."""
    if not warehouse.is_published():
        return {}
    with warehouse.reading_during_a_run(store, TABLE) if store else warehouse.reading(TABLE) as db:
        counted = db.execute("select source, table_name, count(*) from audit.problems group by all").fetchall()
    return {(source, table): count for source, table, count in counted}


@contextmanager
def list_problems(warehouse: Warehouse, source: str = "", containing: str = "") -> Iterator[duckdb.DuckDBPyRelation]:
    with warehouse.reading(TABLE) as db:
        yield db.sql(f"""
            from audit.problems
            where {sql.text(source)} in ('', source)
                and contains(lower(concat_ws(' ', table_name, record, reason, detail)), lower({sql.text(containing)}))
            order by source, table_name, reason, try_cast(record as hugeint), record, detail""")
