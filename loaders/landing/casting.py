"""The query that turns a batch of text into typed rows, each with the reason why it cannot land, if it has one."""

from collections.abc import Collection

from loaders import sql
from loaders.landing.extract import FAULT, PLACE, Extract

SHOWN_CHARACTERS = 80


def typed_rows_sql(extract: Extract, batch: str, present: Collection[str]) -> str:
    inner = [f"{name if name in present else 'cast(null as varchar)'} as {name}" for name in (PLACE, FAULT)]
    outer, faults = [], [f"cells.{FAULT}"]
    for number, column in enumerate(extract.table.columns):
        text = f"batch.{sql.name(column.name)}" if column.name in present else "cast(null as varchar)"
        value = column.type.read_sql(text, well_formed=column.name in extract.well_formed)
        inner.append(f"{text} as text{number}, {value} as value{number}")
        outer.append(f"cells.value{number} as {sql.name(column.name)}")
        if column.type.kind != "text":
            shown = f"{sql.text(column.source_name + ': ')} || to_json(left(cells.text{number}, {SHOWN_CHARACTERS}))"
            faults.append(
                f"case when cells.value{number} is null and {column.type.is_something_sql(f'cells.text{number}')}"
                f" then {shown} || ' is not {column.type.described}' end"
            )
    return (
        f"select {', '.join(outer)}, cells.{PLACE}, nullif(concat_ws('; ', {', '.join(faults)}), '') as {FAULT}"
        f" from (select {', '.join(inner)} from {batch} as batch) as cells"
    )
