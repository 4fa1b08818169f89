"""The HTML templates of the report and the console, and their Jinja environment, which escapes every value."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader

from starloom.common import domains
from starloom.outputs import owner
from starloom.outputs.pages import wording

FOLDER = Path(__file__).parent
SEARCH_PATH = [FOLDER, domains.FOLDER]
"""A domain's template goes by its path, such as DOMAIN/templates/NAME.html."""

environment = Environment(loader=FileSystemLoader(SEARCH_PATH), autoescape=True, trim_blocks=True, lstrip_blocks=True)
environment.filters |= {
    each.__name__: each
    for each in (
        *(wording.number, wording.money, wording.percent, wording.counted, wording.readable),
        *(owner.moment, owner.place, owner.label, owner.sentence, owner.for_an_owner),
    )
}
