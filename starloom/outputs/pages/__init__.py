"""The HTML templates of the report and the console. Whatever they are given is escaped."""

from decimal import Decimal
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, FileSystemLoader

FOLDER = Path(__file__).parent


def chart_library() -> Path:
    """plotly.js, as its Python package ships it."""
    return Path(str(files("plotly") / "package_data" / "plotly.min.js"))


def number(value: Decimal | float | None, places: int = 0) -> str:
    return (
        f"{value:,.{places}f}".replace("-", "\N{MINUS SIGN}")
        if isinstance(value, Decimal | float | int)
        else "\N{EN DASH}"
    )


def moment(stamp: str | None) -> str:
    return (stamp or "")[:19].replace("T", " ")


environment = Environment(loader=FileSystemLoader(FOLDER), autoescape=True, trim_blocks=True, lstrip_blocks=True)
environment.filters |= {"number": number, "moment": moment}
