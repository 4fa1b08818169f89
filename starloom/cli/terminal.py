"""Progress, messages and tables on the terminal. Users' text is never read as markup or control codes."""

import re
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from pydantic import TypeAdapter
from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.status import Status
from rich.table import Column, Table
from rich.text import Text

from loaders.messages import Message
from starloom.common.progress import Progress

# How long a log may be silent before it gets a line of progress.
QUIET_SECONDS = 10
COLUMN_GAP = 2

out = Console(markup=False, highlight=False, emoji=False)
err = Console(markup=False, highlight=False, emoji=False, stderr=True)


def printable(value: object) -> str:
    """A value as text, with its control characters replaced, except tabs and newlines. None is empty."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "\ufffd", "" if value is None else str(value))


def say(text: Message | str = "", style: str = "") -> None:
    """Prints a line to stdout."""
    out.print(printable(text), style=style, soft_wrap=True)


def note(text: Message | str) -> None:
    """Prints a warning to stderr."""
    err.print(printable(text), style="yellow", soft_wrap=True)


def complain(text: Message | str) -> None:
    """Prints an error to stderr."""
    err.print(Text.assemble(("Error: ", "bold red"), printable(text)), soft_wrap=True)


def print_json(value: object) -> None:
    """Prints a dataclass as the API would give it."""
    print(TypeAdapter(type(value)).dump_json(value, indent=2).decode())


def show_table(headers: Sequence[str], rows: Iterable[Sequence[object]], numeric: Iterable[str] = ()) -> None:
    """Prints a table, with the `numeric` columns aligned to the right.

    One that could only fit the terminal by breaking words is shown a row at a time, as psql's \\x does.
    """
    # In a pipe there is no width to keep to.
    console = out if out.is_terminal else Console(width=10_000)
    titles = list(map(printable, headers))
    cells = [[f"{cell:,}" if type(cell) is int else printable(cell) for cell in row] for row in rows]
    min_widths = [_longest_word(column) for column in zip(titles, *cells, strict=True)]
    if cells and sum(min_widths) + COLUMN_GAP * (len(min_widths) - 1) > console.width:
        _show_records(console, titles, cells)
        return

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    right_aligned = set(numeric)
    for header, title, min_width, *column in zip(headers, titles, min_widths, *cells, strict=True):
        can_wrap = any(cell_len(cell) > min_width for cell in (title, *column))
        table.add_column(
            Text(title), justify="right" if header in right_aligned else "left", overflow="fold", no_wrap=not can_wrap
        )
    for row in cells:
        table.add_row(*map(Text, row))
    console.print(table)


def _show_records(console: Console, titles: list[str], rows: list[list[str]]) -> None:
    """Prints each row as a block, with a line for each column's title and value."""
    for row in rows:
        record = Table.grid(Column(style="bold"), Column(overflow="fold"), padding=(0, COLUMN_GAP))
        for title, cell in zip(titles, row, strict=True):
            record.add_row(Text(title), Text(cell))
        console.print(record, "")


def _longest_word(cells: Iterable[str]) -> int:
    """The width on screen of the longest word in any cell."""
    return max((cell_len(word) for cell in cells for word in cell.split()), default=0)


class TerminalProgress(Progress):
    """A progress reporter for stderr. Details go beside a spinner on a terminal, and into a log only now and then."""

    def __init__(self, spinner: Status) -> None:
        self.spinner, self.last_line_at = spinner, time.monotonic()

    def step(self, text: Message | str) -> None:
        self.last_line_at = time.monotonic()
        self.spinner.update("")
        err.print(printable(text), style="dim", soft_wrap=True)

    def detail(self, text: Message | str) -> None:
        if err.is_terminal:
            self.spinner.update(Text(printable(text)))
        elif time.monotonic() - self.last_line_at > QUIET_SECONDS:
            self.step(f"  {text}")


@contextmanager
def progress() -> Iterator[Progress]:
    with err.status("") as spinner:
        yield TerminalProgress(spinner)
