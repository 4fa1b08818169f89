"""The types that a source column can declare, and the SQL that reads text as each of them."""

import re
from dataclasses import dataclass
from typing import Literal

Kind = Literal["text", "integer", "decimal", "float", "boolean", "date", "timestamp"]

KINDS: dict[str, Kind] = {
    "varchar": "text",
    "text": "text",
    "integer": "integer",
    "bigint": "integer",
    "double": "float",
    "boolean": "boolean",
    "date": "date",
    "timestamp": "timestamp",
}
MAX_DIGITS = 38

# DuckDB's casts are lenient: alone, they would read 1.5 as the integer 2, and 03-04-24 as a day in the year 3.
WHOLE_NUMBER = r"[+-]?\d+(\.0*)?"
NUMBER = r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?"
MOMENT = r"\d{4}-\d\d-\d\d([ T].*)?"
OFFSET = r":\d\d(\.\d+)?[+-]\d\d(:?\d\d)?$"


@dataclass(frozen=True)
class ColumnType:
    kind: Kind
    sql: str
    whole_digits: int = 0
    scale: int = 0

    @staticmethod
    def parse(name: str) -> "ColumnType":
        name = name.lower().replace(" ", "")
        if (sizes := re.fullmatch(r"decimal\((\d+),(\d+)\)", name)) and int(sizes[2]) <= int(sizes[1]) <= MAX_DIGITS:
            return decimal(int(sizes[1]) - int(sizes[2]), int(sizes[2]))
        if name not in KINDS:
            raise ValueError(f"{name!r} is not a data_type. Use one of {', '.join(KINDS)} or decimal(p,s)")
        return ColumnType(KINDS[name], name, {"integer": 10, "bigint": 19}.get(name, 0))

    def widened_to(self, actual: "ColumnType | None") -> "ColumnType":
        """This type, grown to hold every value of the exact number type that the source has."""
        if actual is None or {self.kind, actual.kind} - {"integer", "decimal"}:
            return self
        if (
            self.kind == "integer"
            and actual.scale == 0
            and (actual.whole_digits < self.whole_digits or actual.sql == self.sql)
        ):
            return self
        if self.kind == actual.kind == "integer":
            return BIGINT
        scale = max(self.scale, actual.scale)
        whole_digits = max(self.whole_digits if self.kind == "decimal" else 0, actual.whole_digits)
        return decimal(min(whole_digits, MAX_DIGITS - scale), scale)

    @property
    def described(self) -> str:
        names = {"integer": "a whole number", "float": "a number", "boolean": "true or false", "timestamp": "a time"}
        return names.get(self.kind) or ("a date" if self.kind == "date" else f"a number that fits {self.sql}")

    def read_sql(self, text: str, *, well_formed: bool) -> str:
        """The value, or NULL if the text is not one. `well_formed` text comes from a column of the same kind."""
        if self.kind == "text":
            return text
        pattern = {"integer": WHOLE_NUMBER, "decimal": NUMBER, "date": MOMENT, "timestamp": MOMENT}.get(self.kind)
        if well_formed or not pattern:
            return f"try_cast({text} as {self.sql})"
        # A plain cast would drop an offset from UTC.
        in_utc = (
            f"when regexp_matches({text}, '{OFFSET}') then make_timestamp(epoch_us(try_cast({text} as timestamptz)))"
        )
        return (
            f"case when not regexp_full_match(trim({text}), '{pattern}') then null"
            f" {in_utc if self.kind == 'timestamp' else ''} else try_cast(trim({text}) as {self.sql}) end"
        )

    def is_something_sql(self, text: str) -> str:
        """Whether the text claims to be a value. Blanks and MySQL's zero date mean none."""
        zero_date = f" and not starts_with({text}, '0000-00-00')" if self.kind in ("date", "timestamp") else ""
        return f"trim({text}) != ''{zero_date}"


def decimal(whole_digits: int, scale: int) -> ColumnType:
    return ColumnType("decimal", f"decimal({whole_digits + scale},{scale})", whole_digits, scale)


TEXT = ColumnType.parse("varchar")
BIGINT = ColumnType.parse("bigint")
