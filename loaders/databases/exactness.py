"""Finds the values that a cast would change in silence, and gives their rows a fault."""

from typing import NamedTuple

import pyarrow as pa

from loaders.landing.extract import FAULT
from loaders.messages import Message


class ValueCheck(NamedTuple):
    """A kind of value that one column cannot hold."""

    column: str
    pattern: str
    """A regular expression that finds such a value in the column's text."""
    fault: Message

    def applied(self, batch: pa.Table) -> pa.Table:
        import pyarrow.compute as pc

        return with_fault(batch, pc.match_substring_regex(batch[self.column], self.pattern), self.fault)


def with_fault(batch: pa.Table, is_faulty: pa.Array, fault: Message) -> pa.Table:
    """The batch, with that fault in each row where `is_faulty` is true."""
    import pyarrow.compute as pc

    if not pc.any(is_faulty).as_py():
        return batch
    faults = pc.if_else(is_faulty, fault.to_json(), None)
    if FAULT in batch.column_names:
        faults, batch = pc.coalesce(batch[FAULT], faults), batch.drop_columns(FAULT)
    return batch.append_column(FAULT, faults)
