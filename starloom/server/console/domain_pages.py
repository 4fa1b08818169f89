"""What a domain can add to the console. Its console.py can have a `router`, and these functions:

page_values(warehouse, source)   what templates/source_NAME.html needs, which is a part of a source's page
draft_values(plan)               what templates/draft_NAME.html needs, which has the fields above a preview's Add button
read_changes(form)               the changes to a source's entry in starloom.yml, for the domain's own fields

Its templates/remedies.html has the controls for its own kinds of remedy.
"""

from typing import Any

from loaders.catalog import Source
from starloom.common.domains import domain_modules


def ask_domain(source: Source, function: str, *arguments: object) -> dict[str, Any]:
    """The answer of one of those functions of the source's domain. It is empty if there is none."""
    found = getattr(domain_modules("console").get(source.domain or ""), function, None)
    return found(*arguments) if found else {}
