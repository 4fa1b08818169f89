"""Splits a stream of SQL into statements, holding only a few megabytes of it at a time."""

import codecs
import re
from collections.abc import Iterator

from loaders.backups.files import DamageError, SqlStream
from loaders.backups.syntax import pattern, regex

READ_BYTES = 2**21
MOST_ROW_BYTES = 32 * 2**20
"""The size limit of one row as the file spells it, and so of one value. It also holds for any other statement."""
Block = tuple[int, int]
"""The start and size of a stretch of the unpacked file with whole rows of one table, each with its separator."""


class Scanner:
    """A position in a stream of SQL. It raises DamageError where the stream is cut short or cannot be understood."""

    def __init__(self, stream: SqlStream) -> None:
        self.stream = stream
        self.buffer = b""
        self.position = 0
        """How much of the buffer has been scanned."""
        self.dropped_bytes = self.dropped_lines = 0
        self.last_gap = b""
        """What follows the last statement, once that is reached."""

    @property
    def line(self) -> int:
        """The number of the line that the position is in."""
        return self.dropped_lines + self.buffer.count(b"\n", 0, self.position) + 1

    def statements(self) -> Iterator[re.Match[bytes]]:
        """Yields matches of `next_statement`. After one that is an `insert`, the caller must take its `blocks`."""
        self._read_more()
        if self.buffer.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            raise DamageError("dump_is_utf16")
        self.position = len(codecs.BOM_UTF8) if self.buffer.startswith(codecs.BOM_UTF8) else 0
        while True:
            if match := pattern("next_statement").match(self.buffer, self.position):
                self.position = match.end()
                yield match
            elif not self._read_more():
                break
        self.last_gap = self.buffer[self.position :]
        if not pattern("gap").fullmatch(self.last_gap + b"\n"):
            raise DamageError("dump_statement_cut_short", line=self.line)

    def next_row(self) -> bytes:
        """The row at the position, which stays where it is."""
        while not (match := pattern("row").match(self.buffer, self.position)):
            self._read_rest_of_row()
        return match[0]

    def blocks(self, head: bytes) -> Iterator[Block]:
        """Passes over the rows of an INSERT, and of all that follow it with the same head."""
        rows = re.compile(regex("rows").replace(b"HEAD", re.escape(head)), re.DOTALL)
        while True:
            start = self.position
            self.position = match.end() if (match := rows.match(self.buffer, start)) else start
            if last := pattern("last_row").match(self.buffer, self.position):
                if last["end"] is None:
                    raise DamageError("dump_insert_has_more_than_rows", line=self.line)
                self.position = last.end()
            if self.position > start:
                yield self.dropped_bytes + start, self.position - start
            if last:
                return
            self._read_rest_of_row()

    def _read_rest_of_row(self) -> None:
        if not self._read_more():
            raise DamageError("dump_statement_cut_short", line=self.line)

    def _read_more(self) -> bool:
        """Drops what has been scanned, and reads on. Returns False at the end of the stream."""
        rest = len(self.buffer) - self.position
        if rest > MOST_ROW_BYTES:
            raise DamageError("dump_row_too_large", line=self.line, megabytes=MOST_ROW_BYTES // 2**20)
        # The buffer doubles while a row does not fit, since each try scans that row from its start.
        more = self.stream.read(min(max(READ_BYTES, rest), MOST_ROW_BYTES + 1 - rest))
        self.dropped_bytes, self.dropped_lines = self.dropped_bytes + self.position, self.line - 1
        self.buffer, self.position = self.buffer[self.position :] + more, 0
        return bool(more)
