"""The first rows of a table as they would land, and what of its files would not."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import duckdb
from more_itertools import map_reduce

from loaders import sql
from loaders.catalog import Table
from loaders.files.folder import FileReader
from loaders.files.values.spelling import AmbiguousError
from loaders.landing.casting import UNREADABLE_ROW, query_batch, typed_rows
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
    shown, faults, extract, is_file = Preview(table), [], Extract(table, []), isinstance(reader, FileReader)
    texts = ", ".join(f"left(cast({sql.name(each.name)} as varchar), {SHOWN_CHARACTERS})" for each in table.columns)
    with duckdb.connect() as db:
        try:
            extract = read_table(reader, table, RawTable(db, table.identifier))
            for batch in extract.batches:
                rows = typed_rows(db, extract, batch if is_file else batch.slice(0, SAMPLED_ROWS))
                if missing := SHOWN_ROWS - len(shown.rows):
                    first_rows = f"select {texts} from arrow_batch where {FAULT} is null limit {missing}"
                    shown.rows.extend(query_batch(db, rows.slice(0, SAMPLED_ROWS), first_rows).fetchall())
                if not is_file:
                    break
                faulty = f"select {PLACE}, {UNREADABLE_ROW} from arrow_batch where {FAULT} is not null"
                found = query_batch(db, rows.select([PLACE, FAULT]), faulty).fetchall()
                faults += [Remark(place, Message.from_json(fault)) for place, fault in found]
        except AmbiguousError as error:
            # The setting that settles it can only be given once the source is in starloom.yml.
            shown.notes.append(error.message)
    shown.notes.extend(_notes([*faults, *extract.remarks]))
    landed = replace(table, columns=extract.table.columns[: len(table.columns)])
    return replace(shown, table=landed, unreadable_rows=len(faults))


def _notes(remarks: list[Remark]) -> Iterator[Message]:
    problems_first = sorted(remarks, key=lambda remark: not remark.is_problem)
    for reason, alike in map_reduce(problems_first, lambda remark: remark.message.entry.reason).items():
        for remark in alike[:SHOWN_PROBLEMS]:
            code = "preview_problem" if remark.is_problem else "preview_left_out"
            # The message of an unreadable row would repeat its place, so its faults stand for it.
            remarks = remark.message.facts.get("faults", [remark.message])
            yield Message(code, place=remark.place, reason=reason, remarks=remarks)
        if (more := len(alike) - SHOWN_PROBLEMS) > 0:
            yield Message("preview_more_problems" if alike[0].is_problem else "preview_more_left_out", more=more)
