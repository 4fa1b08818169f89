"""The HTML templates of the report and the console, and their Jinja environment, which escapes every value."""

from decimal import Decimal
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, FileSystemLoader

FOLDER = Path(__file__).parent


def chart_library() -> Path:
    """The path of plotly.js, as its Python package ships it."""
    return Path(str(files("plotly") / "package_data" / "plotly.min.js"))


def number(value: Decimal | float | None, places: int = 0) -> str:
    """A number with thousands separators and a true minus sign, or a dash for a missing value."""
    if not isinstance(value, Decimal | float | int):
        return "\N{EN DASH}"
    return f"{value:,.{places}f}".replace("-", "\N{MINUS SIGN}")


def moment(stamp: str | None) -> str:
    """An ISO timestamp as a date and a time to the second: 2025-01-31 09:30:00."""
    return (stamp or "")[:19].replace("T", " ")


environment = Environment(loader=FileSystemLoader(FOLDER), autoescape=True, trim_blocks=True, lstrip_blocks=True)
environment.filters |= {"number": number, "moment": moment}
