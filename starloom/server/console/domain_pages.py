"""What a domain can add to the console. Its own is the class `Pages` of domains/DOMAIN/console.py.

Its folder templates/ can also have source_NAME.html for the page of a source, draft_NAME.html for the fields beside its
preview's Add button, and remedies.html for its own controls.
"""

from collections.abc import Mapping
from typing import Any

from loaders.catalog import Source
from starloom.common.domains import domain_modules
from starloom.setup.add.plan import SourcePlan
from starloom.warehouse.base import Warehouse


class DomainPages:
    def page_values(self, warehouse: Warehouse, source: Source) -> dict[str, Any]:
        """What the template for a source's page needs."""
        return {}

    def draft_values(self, plan: SourcePlan) -> dict[str, Any]:
        """What the template for a source's preview needs."""
        return {}

    def read_changes(self, form: Mapping[str, str]) -> dict[str, Any]:
        """The changes to a source's entry in starloom.yml, for those fields of a form that are the domain's."""
        return {}


def pages_of(source: Source) -> DomainPages:
    module = domain_modules("console").get(source.domain or "")
    return module.Pages() if module else DomainPages()
