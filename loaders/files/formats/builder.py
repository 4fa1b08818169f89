"""Collects the sheets of an ods or XML file in memory, within a limit on its cells."""

from functools import partial

from loaders.errors import LoadError
from loaders.files.sheet import Merge, Sheet, unmerged

MOST_CELLS = 5_000_000
"""The size limit of an ods, XML or HTML file, in which a few bytes can ask for a million cells."""


class CellLimit:
    def __init__(self, file_name: str) -> None:
        self.file_name, self.cells_left = file_name, MOST_CELLS

    def count(self, cells: int) -> None:
        """Counts some cells against the limit."""
        self.cells_left -= cells
        if self.cells_left < 0:
            raise LoadError("too_many_cells", file=self.file_name, limit=MOST_CELLS)


class SheetBuilder(CellLimit):
    def __init__(self, file_name: str) -> None:
        super().__init__(file_name)
        self.sheets: list[Sheet] = []
        self._rows: list[list[str]] = []
        self._merges: list[Merge] = []

    def fill(self, row_numbers: range, positions: range, text: str, rows_merged: int) -> None:
        """Gives some cells of the current sheet one text. Rows count from 1, and are filled from left to right."""
        self.count(max(row_numbers.start - 1 - len(self._rows), 0) + len(row_numbers) * len(positions))
        self._rows += ([] for _ in range(len(self._rows) + 1, row_numbers.stop))
        for cells in self._rows[row_numbers.start - 1 : row_numbers.stop - 1]:
            self.count(skipped := max(positions.start - len(cells), 0))
            cells += [""] * skipped + [text] * len(positions)
        if rows_merged > 1:
            self._merges.append(Merge(row_numbers.start, row_numbers.start + rows_merged - 1, positions.start))

    def end_sheet(self, name: str = "", *, hidden: bool = False) -> None:
        rows = list(enumerate(self._rows, start=1))
        self.sheets.append(Sheet(partial(unmerged, rows, self._merges), name, hidden))
        self._rows, self._merges = [], []
