"""The types that a source column can declare."""

import re
from dataclasses import dataclass
from typing import Literal

from loaders.resources import read_data

Kind = Literal["text", "integer", "decimal", "float", "boolean", "date", "timestamp"]
"""A family of types whose text is read in the same way."""
NUMBER_KINDS, DATE_KINDS = ("integer", "decimal", "float"), ("date", "timestamp")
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

    @property
    def narrow(self) -> str | None:
        """For a wide decimal, the type of 18 digits with its scale. DuckDB reads that 80 times as fast."""
        is_wide = self.kind == "decimal" and self.scale < FAST_DIGITS < self.whole_digits + self.scale
        return f"decimal({FAST_DIGITS},{self.scale})" if is_wide else None


def decimal(whole_digits: int, scale: int) -> ColumnType:
    """The decimal type with that many digits before and after the point."""
    return ColumnType("decimal", f"decimal({whole_digits + scale},{scale})", whole_digits, scale)


TEXT = ColumnType.parse("varchar")
BIGINT = ColumnType.parse("bigint")
