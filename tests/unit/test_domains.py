"""All that Python knows of a domain is in that domain's folder."""

import re

from support.workspace import ROOT

from starloom.workspace.project import starloom_project

SOURCES = [source for source in starloom_project().sources.values() if source.domain]
# "settings" is also an everyday word, so that source is looked for by its raw tables and as a name in quotes.
NAMES = {name for source in SOURCES for name in (source.name, source.domain)} - {"settings"}
MARTS = {path.stem for path in (ROOT / "models/marts").rglob("*.sql")}
NAMED = re.compile(rf"(?i)(?<![a-z])({'|'.join(NAMES | MARTS)})(?![a-z])|settings__|(?:catalog|sources)\[.settings.\]")


def generic_files():
    for package in ("starloom", "loaders", "adapter"):
        for pattern in ("*.py", "*.html", "*.js", "*messages.yml"):
            yield from (
                path for path in (ROOT / package).rglob(pattern) if "domains" not in path.relative_to(ROOT).parts
            )


def test_no_generic_module_names_a_domain_or_its_sources_or_its_marts():
    assert {"opencart", "shop", "bank", "dealer"} < NAMES and "fct_orders" in MARTS
    found = [
        f"{path.relative_to(ROOT)}:{number}: {match[0]}"
        for path in generic_files()
        for number, line in enumerate(path.read_text().splitlines(), start=1)
        if (match := NAMED.search(line))
    ]
    assert not found, "\n".join(found)


def test_each_folder_of_domains_is_a_domain_of_the_dbt_project():
    folders = {path.name for path in (ROOT / "starloom/domains").iterdir() if path.name[0] != "_"}
    assert {"shop", "bank", "dealer"} <= folders <= {source.domain for source in SOURCES}
