"""The first rows of a table as they would land, and what of its files would not."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import duckdb

from loaders import sql
from loaders.catalog import Table
from loaders.files.folder import FileReader
from loaders.files.values.spelling import AmbiguousError
from loaders.landing.casting import UNREADABLE_ROW, typed_rows_sql
from loaders.landing.extract import FAULT, PLACE, Extract, Reader, read_table
from loaders.landing.problems import Remark
from loaders.landing.raw_table import RawTable
from loaders.messages import Message

SHOWN_ROWS = 5
# More rows are typed than shown, since those that cannot land are skipped.
SAMPLED_ROWS = 100
SHOWN_CHARACTERS = 60
# How many problems of one kind are shown. The others are counted.
SHOWN_PROBLEMS = 5


@dataclass(frozen=True)
class Preview:
    """A table and its first rows, as text."""

    table: Table
    rows: list[tuple[str | None, ...]] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)
    """What is left out of its files and why, problems first."""
    unreadable_rows: int = 0


def preview(reader: Reader, table: Table) -> Preview:
    """Types a table's rows in an in-memory database, so that nothing is stored. Only files are read to their end."""
    shown, faults, extract = Preview(table), [], Extract(table, [])
    texts = ", ".join(f"left(cast({sql.name(each.name)} as varchar), {SHOWN_CHARACTERS})" for each in table.columns)
    with duckdb.connect() as db:
        try:
            extract = read_table(reader, table, RawTable(db, table.identifier))
            for number, batch in enumerate(extract.batches):
                typed = f"({typed_rows_sql(extract, 'batch_rows', batch.column_names)})"
                if not number:
                    db.register("batch_rows", batch.slice(0, SAMPLED_ROWS))
                    first_rows = db.execute(f"select {texts} from {typed} where {FAULT} is null limit {SHOWN_ROWS}")
                    shown.rows.extend(first_rows.fetchall())
                if not isinstance(reader, FileReader):
                    break
                db.register("batch_rows", batch)
                faulty = db.execute(f"select {PLACE}, {UNREADABLE_ROW} from {typed} where {FAULT} is not null")
                faults += [Remark(place, Message.from_json(fault)) for place, fault in faulty.fetchall()]
        except AmbiguousError as error:
            # The setting that settles it can only be given once the source is in starloom.yml.
            shown.notes.append(error.message)
    shown.notes.extend(_notes([*faults, *extract.remarks]))
    landed = replace(table, columns=extract.table.columns[: len(table.columns)])
    return replace(shown, table=landed, unreadable_rows=len(faults))


def _notes(remarks: list[Remark]) -> Iterator[Message]:
    by_reason = defaultdict(list)
    for remark in sorted(remarks, key=lambda remark: not remark.is_problem):
        by_reason[remark.message.entry.reason].append(remark)
    for reason, alike in by_reason.items():
        for remark in alike[:SHOWN_PROBLEMS]:
            code = "preview_problem" if remark.is_problem else "preview_left_out"
            # The message of an unreadable row would repeat its place, so its faults stand for it.
            remarks = remark.message.facts.get("faults", [remark.message])
            yield Message(code, place=remark.place, reason=reason, remarks=remarks)
        if (more := len(alike) - SHOWN_PROBLEMS) > 0:
            yield Message("preview_more_problems" if alike[0].is_problem else "preview_more_left_out", more=more)
