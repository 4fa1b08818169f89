"""Tells dbt of the sources that are copies of a built-in one, such as `uk: {kind: ...}`.

Each gets the built-in source's YAML under its own name, and a macro lists them for macros/raw/kinds.sql.
"""

import hashlib
import re
from pathlib import Path

from starloom import BUILT_IN_PROJECT
from starloom.common.atomic import read_folder, write_folder
from starloom.workspace.config import Sources
from starloom.workspace.project import GENERATED

LISTING = "{{% macro listed_sources() %}}{{{{ return({}) }}}}{{% endmacro %}}\n"


def generated_files(sources: Sources) -> dict[Path, str]:
    """Their texts, by their paths in Starloom's dbt project. There are none without a copy."""
    files = {}
    for name, kind in sources.copies.items():
        for path in BUILT_IN_PROJECT.glob(f"models/staging/{kind}/*__sources.yml"):
            text = path.read_text("utf-8").replace(f"- name: {kind}\n", f"- name: '{name}'\n", 1)
            files[Path(GENERATED, name, path.name)] = re.sub(rf"(?<=identifier: ){kind}(?=__)", name, text)
    if listed := {kind: list(sources.of_kind(kind)) for kind in sorted(sources.copies.values())}:
        # The file's name changes with the list, and so makes dbt parse the package anew.
        digest = hashlib.sha256(repr(listed).encode()).hexdigest()[:8]
        files[Path(GENERATED, f"listed_{digest}.sql")] = LISTING.format(listed)
    return files


def install_in_checkout(folder: Path, generated: dict[Path, str]) -> None:
    """Starloom's own repository has no copy of the project, so it gets the files itself."""
    files = {path.relative_to(GENERATED): text for path, text in generated.items()}
    if files != read_folder(folder / GENERATED):
        # dbt's partial parse would miss that the models now read other sources.
        for target in ("target", ".starloom/target"):
            (folder / target / "partial_parse.msgpack").unlink(missing_ok=True)
        write_folder(folder / GENERATED, files)
