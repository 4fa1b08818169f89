"""The types that a source column can declare, and the SQL that reads text as each of them."""

import re
from dataclasses import dataclass
from typing import Literal

from loaders.resources import read_data

Kind = Literal["text", "integer", "decimal", "float", "boolean", "date", "timestamp"]
"""A family of types whose text is read in the same way."""
TYPES = read_data(__file__, "column_types.yml")
NUMBER, ISO_DATETIME = TYPES.patterns["decimal"], TYPES.patterns["timestamp"]
MAX_DIGITS = 38
"""The greatest precision of a DuckDB decimal."""
FAST_DIGITS = 18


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
        if name not in TYPES.data_types:
            raise ValueError(f"{name!r} is not a data_type. Use one of {', '.join(TYPES.data_types)} or decimal(p,s)")
        return ColumnType(sql=name, **TYPES.data_types[name])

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
        value = self._try_cast_sql(text)
        if not well_formed and (pattern := TYPES.patterns.get(self.kind)):
            # A time with an offset is converted to UTC. A plain cast would drop the offset.
            in_utc = f"make_timestamp(epoch_us(try_cast({text} as timestamptz)))"
            has_offset = f"regexp_matches({text}, '{TYPES.utc_offset}')"
            offset_case = f"when {has_offset} then {in_utc}" if self.kind == "timestamp" else ""
            value = (
                f"case when not regexp_full_match(trim({text}), '{pattern}') then null"
                f" {offset_case} else {self._try_cast_sql(f'trim({text})')} end"
            )
        # MySQL holds the year 0000, which Python, PostgreSQL and spreadsheets do not.
        return f"case when {value} >= '0001-01-01' then {value} end" if self.kind in ("date", "timestamp") else value

    def _try_cast_sql(self, text: str) -> str:
        """DuckDB reads text as a decimal of up to 18 digits 80 times as fast as a wider one, so that is tried first."""
        is_wide = self.kind == "decimal" and self.scale < FAST_DIGITS < self.whole_digits + self.scale
        narrow = f"cast(try_cast({text} as decimal({FAST_DIGITS},{self.scale})) as {self.sql}), " if is_wide else ""
        return f"coalesce({narrow}try_cast({text} as {self.sql}))"

    def is_filled_sql(self, text: str) -> str:
        """A SQL condition that the expression `text` is meant as a value. Blanks and MySQL's zero date mean NULL."""
        not_zero_date = f" and not starts_with({text}, '0000-00-00')" if self.kind in ("date", "timestamp") else ""
        return f"trim({text}) != ''{not_zero_date}"


def decimal(whole_digits: int, scale: int) -> ColumnType:
    """The decimal type with that many digits before and after the point."""
    return ColumnType("decimal", f"decimal({whole_digits + scale},{scale})", whole_digits, scale)


TEXT = ColumnType.parse("varchar")
BIGINT = ColumnType.parse("bigint")
