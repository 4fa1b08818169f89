""".starloom/history.sqlite. It is SQLite, so that it can be read while a run has the working file."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated

from pydantic import PlainSerializer

from loaders import sql
from loaders.messages import Message
from starloom.workspace.folder import Workspace

SQL = sql.statements(Path(__file__).with_name("history.sql"))

Worded = Annotated[Message, PlainSerializer(str, return_type=str)]
"""A message that `--json` and the API give as its words."""


def read_message(stored: str) -> Message:
    """A stored message. Formats 1 and 2 stored its words."""
    return Message.from_json(stored) if stored.startswith('{"code"') else Message("earlier_text", text=stored)


class HistoryDatabase:
    """The base class of the records that are kept in that file."""

    def __init__(self, workspace: Workspace) -> None:
        self.path = workspace.private / "history.sqlite"

    def _select(self, query: str, *values: object) -> list[sqlite3.Row]:
        if not self.path.exists():
            return []
        with self._connected() as db:
            return db.execute(query, values).fetchall()

    @contextmanager
    def _connected(self) -> Iterator[sqlite3.Connection]:
        """A connection whose statements are one transaction."""
        with closing(sqlite3.connect(self.path, timeout=30)) as db, db:
            db.row_factory = sqlite3.Row
            db.executescript(SQL["create_tables"])
            yield db
