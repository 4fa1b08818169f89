"""The first pass over a file: which tables it has, where their rows are, and whether it is whole. It keeps no value."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime

from loaders.backups.definitions import clauses, defined_columns, is_harmless, primary_key
from loaders.backups.files import BackupFile, DamageError
from loaders.backups.scanner import Block, Scanner
from loaders.backups.syntax import SYNTAX, pattern, unquoted
from loaders.databases.source_table import SourceColumn
from loaders.landing.raw_table import latest_plausible_time
from loaders.messages import Message


@dataclass
class Inserts:
    """The INSERT statements of a table that have the same head."""

    head: str
    """All that comes before the first row, with a character for each byte."""
    columns: list[str]
    """Empty if neither they nor a CREATE TABLE name any."""
    charset: str
    """MySQL's name for the encoding of their texts."""
    blocks: list[Block] = field(default_factory=list)


@dataclass
class TableContents:
    """What one file has of one table."""

    defined: list[SourceColumn] = field(default_factory=list)
    """The columns of its CREATE TABLE. An application's own backup often has none."""
    primary_key: list[str] = field(default_factory=list)
    inserts: list[Inserts] = field(default_factory=list)
    is_started: bool = True
    """Whether its rows follow a CREATE TABLE or a TRUNCATE, and so are not the rest of those in another file."""
    has_failed: bool = False
    """Whether the tool that made the backup says that it could not read the table."""
    places: dict[str, int] = field(default_factory=dict)
    """Without a definition: how many digits follow the point in each decimal of its first row."""

    @property
    def columns(self) -> list[SourceColumn]:
        """The columns that every row has a value for. MySQL leaves generated ones out of a backup."""
        columns = self.defined
        if self.inserts and not columns:
            columns = [SourceColumn(name, "", None) for name in self.inserts[0].columns]
        for inserts in self.inserts:
            given = set(map(str.casefold, inserts.columns))
            columns = [column for column in columns if column.name.casefold() in given]
        return columns


@dataclass
class Contents:
    """What one file has."""

    tables: dict[str, TableContents]
    """By name, or as database.table if the file has several databases."""
    database: str
    dumped_at: datetime | None
    has_end_mark: bool
    damage: Message | None
    """Why it is no whole backup. `tables` then has those that come before the damage."""


def read_contents(file: BackupFile) -> Contents:
    """Scans a whole file."""
    with file.open() as stream:
        survey, damage = _Survey(Scanner(stream)), None
        try:
            survey.run()
        except DamageError as error:
            damage = error.message
    tables = {place: table for place, table in survey.tables.items() if place[0] not in SYNTAX.system_databases}
    has_several = len({database for database, _ in tables}) > 1
    by_name = {f"{database}.{name}" if has_several else name: table for (database, name), table in tables.items()}
    return Contents(by_name, survey.database, survey.dumped_at, bool(survey.promised), damage)


class _Survey:
    """Follows the statements of a file as a server would, but notes only where the rows are."""

    def __init__(self, scanner: Scanner) -> None:
        self.scanner = scanner
        self.tables: dict[tuple[str, str], TableContents] = {}
        self.database, self.charset = "", "utf8mb4"
        self.dumped_at: datetime | None = None
        self.promised: Counter[str] = Counter()
        """For each of the `end_marks` that the file has promised, how often it is still to come."""
        self.ends_with_empty_line = False
        """Whether it opens with a bare TRUNCATE, as do those applications' backups that end each table that way."""

    def run(self) -> None:
        for number, match in enumerate(self.scanner.statements()):
            self._note_comments(match["gap"])
            if match["insert"]:
                self._note_rows(match)
            elif match["statement"]:
                # Comments go, and so do the marks around the parts that only some versions of MySQL run.
                statement = pattern("quoted_or_comment").sub(lambda part: part[1] or b" ", match["statement"]).strip()
                self._note_marks(statement.partition(b"\n")[0])
                self._follow(statement)
                if not number and not match["gap"]:
                    self.ends_with_empty_line = statement.startswith(b"TRUNCATE TABLE `")
        self._note_comments(self.scanner.last_gap)
        self._check_end()

    def _follow(self, statement: bytes) -> None:
        if match := pattern("create").match(statement):
            known, body = self.tables.get(self._place(match)), clauses(match["body"])
            if not (match["if_new"] and known and known.defined):
                self.tables[self._place(match)] = TableContents(defined_columns(body), primary_key(body))
        elif match := pattern("empty").match(statement):
            table = self.tables.setdefault(self._place(match), TableContents())
            table.inserts, table.is_started = [], True
        elif match := pattern("drop").match(statement):
            # A view is first written as an empty table, which must not pass for its rows.
            self.tables.pop(self._place(match), None)
        elif (match := pattern("alter").match(statement)) and all(map(is_harmless, changes := clauses(match["body"]))):
            table = self.tables.setdefault(self._place(match), TableContents(is_started=False))
            table.primary_key = primary_key(changes) or table.primary_key
        elif match := pattern("use").match(statement):
            self.database = unquoted(match[1])
        elif match := pattern("set_names").match(statement):
            self.charset = match[1].decode().lower()
        elif not pattern("harmless").match(statement):
            raise DamageError("dump_has_other_statement", line=self.scanner.line)

    def _note_rows(self, match: re.Match[bytes]) -> None:
        table = self.tables.setdefault(self._place(match), TableContents(is_started=False))
        listed = [unquoted(name) for name in pattern("name").findall(match["columns"] or b"")]
        if not table.defined and not table.inserts:
            table.places = self._places_in_first_row(listed)
        head = match["insert"].decode("latin-1")
        if not table.inserts or (table.inserts[-1].head, table.inserts[-1].charset) != (head, self.charset):
            table.inserts.append(Inserts(head, listed or [column.name for column in table.defined], self.charset))
        table.inserts[-1].blocks += self.scanner.blocks(match["insert"])

    def _places_in_first_row(self, columns: list[str]) -> dict[str, int]:
        """MySQL prints a decimal with all the places of its type, so one row tells how many a column has."""
        values = (b"".join(tokens) for tokens in clauses(self.scanner.next_row().lstrip()[1:]))
        decimals = zip(columns, map(pattern("decimal").fullmatch, values), strict=False)
        return {name: len(match[1]) for name, match in decimals if match}

    def _note_comments(self, gap: bytes) -> None:
        if gap.isspace():
            return
        if b"-- PostgreSQL database dump" in gap:
            raise DamageError("dump_of_postgresql")
        for name in pattern("failed_export").findall(gap):
            self.tables.setdefault((self.database, name.decode(errors="replace")), TableContents()).has_failed = True
        if match := pattern("database_comment").search(gap):
            self.database = match[1].decode(errors="replace")
        for date in pattern("date_comment").findall(gap):
            with suppress(ValueError):
                written = "%Y-%m-%d %H:%M:%S" if date[:1].isdigit() else "%b %d, %Y at %I:%M %p"
                made = datetime.strptime(date.decode(), written)
                self.dumped_at = made if made < latest_plausible_time() else None
        self._note_marks(gap)

    def _note_marks(self, text: bytes) -> None:
        for end in SYNTAX.end_marks:
            if re.search(end["promise"].encode(), text, re.MULTILINE):
                self.promised[end["code"]] += 1
            if end["code"] in self.promised and re.search(end["mark"].encode(), text, re.MULTILINE):
                self.promised[end["code"]] -= 1

    def _check_end(self) -> None:
        if missing := list(+self.promised):
            raise DamageError(missing[0])
        if self.ends_with_empty_line and self.scanner.last_gap.count(b"\n") < 2:
            raise DamageError("dump_lacks_empty_line")
        if not self.tables and not self.promised:
            raise DamageError("dump_without_tables")

    def _place(self, match: re.Match[bytes]) -> tuple[str, str]:
        """The database and the table that a statement names."""
        return unquoted(match["database"]) if match["database"] else self.database, unquoted(match["table"])
