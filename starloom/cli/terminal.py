"""Progress, messages and tables on the terminal. Users' text is never read as markup or control codes."""

import re
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.status import Status
from rich.table import Column, Table
from rich.text import Text

from starloom.common.progress import Progress

QUIET_SECONDS = 10
GAP = 2

out = Console(markup=False, highlight=False, emoji=False)
err = Console(markup=False, highlight=False, emoji=False, stderr=True)


def printable(value: object) -> str:
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "\ufffd", "" if value is None else str(value))


def say(text: str = "", style: str = "") -> None:
    out.print(printable(text), style=style, soft_wrap=True)


def note(text: str) -> None:
    err.print(printable(text), style="yellow", soft_wrap=True)


def complain(text: str) -> None:
    err.print(Text.assemble(("Error: ", "bold red"), printable(text)), soft_wrap=True)


def show_table(headers: Sequence[str], rows: Iterable[Sequence[object]], numeric: Iterable[str] = ()) -> None:
    """One that could only fit the terminal by breaking words is shown a row at a time, as psql's \\x does."""
    # In a pipe there is no width to keep to.
    console = out if out.is_terminal else Console(width=10_000)
    titles = list(map(printable, headers))
    cells = [[f"{cell:,}" if type(cell) is int else printable(cell) for cell in row] for row in rows]
    widths = [_longest_word(column) for column in zip(titles, *cells, strict=True)]
    if cells and sum(widths) + GAP * (len(widths) - 1) > console.width:
        for row in cells:
            record = Table.grid(Column(style="bold"), Column(overflow="fold"), padding=(0, GAP))
            for title, cell in zip(titles, row, strict=True):
                record.add_row(Text(title), Text(cell))
            console.print(record, "")
        return
    table, right = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0)), set(numeric)
    for header, title, width, *column in zip(headers, titles, widths, *cells, strict=True):
        is_prose = any(cell_len(cell) > width for cell in (title, *column))
        table.add_column(
            Text(title), justify="right" if header in right else "left", overflow="fold", no_wrap=not is_prose
        )
    for row in cells:
        table.add_row(*map(Text, row))
    console.print(table)


def _longest_word(cells: Iterable[str]) -> int:
    return max((cell_len(word) for cell in cells for word in cell.split()), default=0)


class TerminalProgress(Progress):
    """A spinner on a terminal. In a log, a line now and then."""

    def __init__(self, spinner: Status) -> None:
        self.spinner, self.last_line = spinner, time.monotonic()

    def step(self, text: str) -> None:
        self.last_line = time.monotonic()
        self.spinner.update("")
        err.print(printable(text), style="dim", soft_wrap=True)

    def detail(self, text: str) -> None:
        if err.is_terminal:
            self.spinner.update(Text(printable(text)))
        elif time.monotonic() - self.last_line > QUIET_SECONDS:
            self.step(f"  {text}")


@contextmanager
def progress() -> Iterator[Progress]:
    with err.status("") as spinner:
        yield TerminalProgress(spinner)
