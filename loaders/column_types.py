"""The types that a source column can declare, and the SQL that reads text as each of them."""

import re
from dataclasses import dataclass
from typing import Literal

Kind = Literal["text", "integer", "decimal", "float", "boolean", "date", "timestamp"]
"""A family of types whose text is read in the same way."""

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
"""The kind of each data_type that the source YAML may name, besides decimal(p,s)."""
MAX_DIGITS = 38
"""The greatest precision of a DuckDB decimal."""

# The patterns that text must match before it is cast. DuckDB's casts are lenient: alone, they would read 1.5 as the
# integer 2, and 03-04-24 as a day in the year 3.
WHOLE_NUMBER = r"[+-]?\d+(\.0*)?"
NUMBER = r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?"
ISO_DATETIME = r"\d{4}-\d\d-\d\d([ T].*)?"
PATTERNS = {"integer": WHOLE_NUMBER, "decimal": NUMBER, "date": ISO_DATETIME, "timestamp": ISO_DATETIME}
UTC_OFFSET = r":\d\d(\.\d+)?[+-]\d\d(:?\d\d)?$"
"""Matches a time that ends in an offset from UTC, such as +02:00."""


@dataclass(frozen=True)
class ColumnType:
    """The type of a column of raw."""

    kind: Kind
    sql: str
    """Its name in DuckDB."""
    whole_digits: int = 0
    """The digits before the decimal point, for an integer or a decimal."""
    scale: int = 0
    """The digits after the decimal point."""

    @staticmethod
    def parse(name: str) -> "ColumnType":
        """The type for a data_type of the source YAML. Raises ValueError if there is none."""
        name = name.lower().replace(" ", "")
        if match := re.fullmatch(r"decimal\((\d+),(\d+)\)", name):
            precision, scale = int(match[1]), int(match[2])
            if scale <= precision <= MAX_DIGITS:
                return decimal(precision - scale, scale)
        if name not in KINDS:
            raise ValueError(f"{name!r} is not a data_type. Use one of {', '.join(KINDS)} or decimal(p,s)")
        return ColumnType(KINDS[name], name, {"integer": 10, "bigint": 19}.get(name, 0))

    def widened_to(self, actual: "ColumnType | None") -> "ColumnType":
        """This type, grown to hold every value of the exact number type that the source has."""
        if actual is None or {self.kind, actual.kind} - {"integer", "decimal"}:
            return self
        has_room = actual.whole_digits < self.whole_digits or actual.sql == self.sql
        if self.kind == "integer" and actual.scale == 0 and has_room:
            return self
        if self.kind == actual.kind == "integer":
            return BIGINT
        scale = max(self.scale, actual.scale)
        whole_digits = max(self.whole_digits if self.kind == "decimal" else 0, actual.whole_digits)
        return decimal(min(whole_digits, MAX_DIGITS - scale), scale)

    def cast_sql(self, text: str, *, well_formed: bool) -> str:
        """SQL that casts the expression `text` to this type, and gives NULL if it is no such value.

        `well_formed` text comes from a column of the same kind, so it is not checked against a pattern.
        """
        if self.kind == "text":
            return text
        value = f"try_cast({text} as {self.sql})"
        if not well_formed and (pattern := PATTERNS.get(self.kind)):
            # A time with an offset is converted to UTC. A plain cast would drop the offset.
            in_utc = f"make_timestamp(epoch_us(try_cast({text} as timestamptz)))"
            offset_case = (
                f"when regexp_matches({text}, '{UTC_OFFSET}') then {in_utc}" if self.kind == "timestamp" else ""
            )
            value = (
                f"case when not regexp_full_match(trim({text}), '{pattern}') then null"
                f" {offset_case} else try_cast(trim({text}) as {self.sql}) end"
            )
        # MySQL holds the year 0000, which Python, PostgreSQL and spreadsheets do not.
        return f"case when {value} >= '0001-01-01' then {value} end" if self.kind in ("date", "timestamp") else value

    def is_filled_sql(self, text: str) -> str:
        """A SQL condition that the expression `text` is meant as a value. Blanks and MySQL's zero date mean NULL."""
        not_zero_date = f" and not starts_with({text}, '0000-00-00')" if self.kind in ("date", "timestamp") else ""
        return f"trim({text}) != ''{not_zero_date}"


def decimal(whole_digits: int, scale: int) -> ColumnType:
    """The decimal type with that many digits before and after the point."""
    return ColumnType("decimal", f"decimal({whole_digits + scale},{scale})", whole_digits, scale)


TEXT = ColumnType.parse("varchar")
BIGINT = ColumnType.parse("bigint")
