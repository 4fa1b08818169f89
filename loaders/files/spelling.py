"""Respells a file's numbers and dates plainly. Where a cell can be read two ways, the file's other cells decide."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, reduce

import pyarrow as pa
import pyarrow.compute as pc

from loaders.catalog import Column
from loaders.errors import LoadError
from loaders.files import dates, numbers
from loaders.files.sheet import TYPED
from loaders.options import FileOptions

# These need no respelling, so they are set aside in bulk. A fraction of three digits could be thousands.
PLAIN_NUMBER = rf"^(-?\d+|{TYPED}-?\d+(\.\d+)?)$"
PLAIN_FRACTION = r"^-?(\d+{0}(\d\d?|\d{{4,}})|(0|\d{{4,}}){0}\d+)$"
PLAIN_MOMENT = rf"^{TYPED}?\d{{4}}-\d\d-\d\d([ T]\d\d:\d\d:\d\d(\.\d+)?)?$"
NUMBER_KINDS, DATE_KINDS = ("integer", "decimal", "float"), ("date", "timestamp")


class AmbiguousError(LoadError):
    """A cell can be read two ways, and nothing in its file says which."""


@dataclass
class Cells:
    """One column of a file. Empty cells are NULL."""

    column: Column
    values: pa.Array
    decimal: str | None

    @property
    def is_number(self) -> bool:
        return self.column.type.kind in NUMBER_KINDS

    @property
    def readings(self) -> Callable[[str], dict[str, str]]:
        return numbers.readings if self.is_number else dates.readings

    @cached_property
    def fractions(self) -> dict[str, pa.Array]:
        """Which cells are plain fractions, by their decimal mark."""
        marks = (self.decimal or ".,") if self.is_number else ""
        return {mark: pc.match_substring_regex(self.values, PLAIN_FRACTION.format(f"[{mark}]")) for mark in marks}

    @cached_property
    def formatted(self) -> pa.Array:
        plain = pc.match_substring_regex(self.values, PLAIN_NUMBER if self.is_number else PLAIN_MOMENT)
        return pc.unique(self.values.filter(pc.invert(reduce(pc.or_, self.fractions.values(), plain))))

    def spellings(self) -> Iterator[str]:
        for start in range(0, len(self.formatted), 50_000):
            yield from self.formatted[start : start + 50_000].to_pylist()

    @cached_property
    def conventions(self) -> set[str]:
        """Those that some cell can only be read by."""
        marks = {mark for mark, is_fraction in self.fractions.items() if pc.any(is_fraction).as_py()}
        return marks | {next(iter(found)) for found in map(self.readings, self.spellings()) if len(found) == 1}


class CellParser:
    def __init__(self, place: str, row_numbers: pa.Array, options: FileOptions, *, comma_separated: bool) -> None:
        self.place, self.row_numbers, self.options = place, row_numbers, options
        self.comma_separated = comma_separated

    def parse(self, cells: Cells, neighbours: list[Cells]) -> pa.Array:
        """A cell that cannot be read stays as it is, for the landing step to file as a problem."""
        if cells.column.type.kind not in (*NUMBER_KINDS, *DATE_KINDS):
            return pc.utf8_ltrim(cells.values, TYPED)
        if cells.is_number and len(signs := numbers.currencies(cells.spellings())) > 1:
            raise LoadError(
                f"{self.place}: column {cells.column.source_name!r} mixes {' and '.join(sorted(signs))}."
                " Give its amounts in one currency."
            )
        kinds = NUMBER_KINDS if cells.is_number else DATE_KINDS
        alike = [other for other in neighbours if other.column.type.kind in kinds]
        plain = pa.array((self._plain(cell, cells, alike) for cell in cells.spellings()), pa.string())
        others = pc.replace_substring(pc.utf8_ltrim(cells.values, TYPED), ",", ".")
        return pc.coalesce(plain.take(pc.index_in(cells.values, cells.formatted)), others)

    def _plain(self, cell: str, cells: Cells, alike: list[Cells]) -> str:
        found = cells.readings(cell)
        if cells.is_number and self.options.decimal:
            # The mark is put in so that 1.5 under `decimal: ","` is a problem, and not read after all.
            return found.get(self.options.decimal, f"{cell} (with decimal: {self.options.decimal})")
        if not cells.is_number and self.options.date_format and not cell.startswith(TYPED):
            moment = dates.in_format(cell, self.options.date_format)
            found = {"": moment} if moment else found if len(set(found.values())) == 1 and len(found) == 2 else {}
        meanings = set(found.values())
        if len(meanings) > 1:
            meanings = {found[self._convention(cell, cells, alike)]}
        if not meanings:
            return cell.removeprefix(TYPED)
        return dates.in_utc(meanings.pop()) if cells.column.type.kind == "timestamp" else meanings.pop()

    def _convention(self, cell: str, cells: Cells, alike: list[Cells]) -> str:
        seen = cells.conventions or set().union(*(other.conventions for other in alike))
        if len(seen) == 1:
            return next(iter(seen))
        # Whoever separates cells by commas does not write 1.234 for a thousand.
        if not seen and cells.is_number and self.comma_separated and "." in cell:
            return "."
        row = self.row_numbers[pc.index(cells.values, cell).as_py()]
        one, other = (reading.removesuffix(" 00:00:00") for reading in cells.readings(cell).values())
        setting = (
            'decimal: "." or decimal: ","'
            if cells.is_number
            else f'date_format: "{dates.like(cell, dates.DAY_FIRST)}" or "{dates.like(cell, dates.MONTH_FIRST)}"'
        )
        raise AmbiguousError(
            f"{self.place} row {row}, column {cells.column.source_name!r}: {cell} can be {one} or {other}, and"
            f" nothing in the file settles it. Set {setting} for this source in starloom.yml."
        )
