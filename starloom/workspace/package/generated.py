"""The files that tell dbt of one workspace: which models it does not use, and which sources are of a `kind`."""

import hashlib
import re
from collections.abc import Collection
from pathlib import Path

from starloom import BUILT_IN_PROJECT
from starloom.workspace.config import Sources
from starloom.workspace.package.lineage import Files, Name

MACRO = "{{% macro {name}() %}}{{{{ return({value}) }}}}{{% endmacro %}}\n"


def generated_files(sources: Sources, unused: Collection[Name]) -> Files:
    """The built-in source's YAML under the name of each copy, and lists for macros/raw/kinds.sql and optional_ref()."""
    files = {}
    for name, kind in sources.copies.items():
        for path in BUILT_IN_PROJECT.glob(f"models/staging/{kind}/*__sources.yml"):
            text = path.read_text("utf-8").replace(f"- name: {kind}\n", f"- name: '{name}'\n", 1)
            files[Path(name, path.name)] = re.sub(rf"(?<=identifier: ){kind}(?=__)", name, text)
    listed = {kind: list(sources.of_kind(kind)) for kind in sorted(sources.copies.values())}
    unused_models = sorted(name for kind, name in unused if kind == "ref")
    return files | _macro_file("listed_sources", listed) | _macro_file("unused_models", unused_models)


def _macro_file(name: str, value: object) -> Files:
    """A macro that returns a value, unless that is empty. The file's name changes with it, so dbt parses anew."""
    text = MACRO.format(name=name, value=value)
    return {Path(f"{name}_{hashlib.sha256(text.encode()).hexdigest()[:8]}.sql"): text} if value else {}
