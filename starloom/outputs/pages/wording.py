"""Numbers as an owner reads them. Each function is a filter of the templates."""

import re
from decimal import ROUND_HALF_UP, Context, Decimal

Number = Decimal | int | float | None
UNKNOWN = "unknown"
SHOWN_CHARACTERS = 200
SIGNS = {"EUR": "€", "GBP": "£", "USD": "US$"}
_ROUNDING = Context(prec=80, rounding=ROUND_HALF_UP)
_STEPS = [Decimal(1).scaleb(-places) for places in range(39)]


def money(value: Number, currency: str | None, places: int = 0, signed: bool = False) -> str:
    """An amount with its currency's sign or code, rounded once and half away from zero, as the SQL does."""
    if value is None:
        return UNKNOWN
    rounded = _ROUNDING.quantize(value if isinstance(value, Decimal) else Decimal(value), _STEPS[places])
    sign = "\N{MINUS SIGN}" if rounded < 0 else "+" if signed and rounded else ""
    unit = SIGNS.get(currency) or f"{currency}\N{NO-BREAK SPACE}" if currency else ""
    return f"{sign}{unit}{rounded.copy_abs():,f}"


def number(value: Number, places: int = 0, signed: bool = False) -> str:
    """A number with thousands separators."""
    return money(value, None, places, signed)


def percent(part: Number, whole: Number, signed: bool = False) -> str:
    if part is None or not whole:
        return UNKNOWN
    return number(_ROUNDING.divide(100 * Decimal(part), Decimal(whole)), 0, signed) + "%"


def readable(text: str | None, type_name: str) -> str:
    """A cell for the screen.

    An amount gets thousands separators and at least two places, and is never rounded. A time is shown to the second.
    """
    if text is None:
        return ""
    if type_name in ("decimal", "double", "float") and re.fullmatch(r"-?\d+\.\d+", text):
        return number(Decimal(text), max(2, len(text.partition(".")[2].rstrip("0"))))
    if type_name.startswith("timestamp"):
        return re.sub(r"\.\d+", "", text)
    if type_name == "boolean":
        return "yes" if text == "true" else "no"
    return text if len(text) <= SHOWN_CHARACTERS else text[:SHOWN_CHARACTERS] + "\N{HORIZONTAL ELLIPSIS}"


def counted(count: int, thing: str, things: str = "") -> str:
    """Such as 1 order, or 1,200 orders."""
    return f"{number(count)} {thing if count == 1 else things or thing + 's'}"
