"""The dbt docs site, as one page."""

import json
import re
from itertools import product
from pathlib import Path
from typing import Any

from starloom.common.atomic import write_whole
from starloom.common.progress import Progress
from starloom.workspace.folder import Workspace

MODEL_ID = re.compile(r"model\.starloom\.\w+")


def docs_file(workspace: Workspace) -> Path:
    return workspace.private / "target" / "static_index.html"


def generate_docs(workspace: Workspace, progress: Progress) -> bytes:
    from starloom.transform.dbt import Dbt

    with workspace.locked(progress):
        workspace.prepare()
        progress.step("Generating the docs")
        dbt = Dbt(workspace, progress)
        dbt.invoke("docs", "generate", "--static")
        manifest = docs_file(workspace).with_name("manifest.json").read_text("utf-8")
        shown = _without(json.loads(manifest), dbt.graph.unused)
        _complete_the_overview(shown)
        # A model's page opens with its meta, and these keys are only for Starloom's macros.
        for node, key in product(shown["nodes"].values(), ("follows", "indexed", "messages", "typed_by_source")):
            node["meta"].pop(key, None)
            node["config"]["meta"].pop(key, None)
        # The manifest stands in a script, which a description must not end.
        script = json.dumps(shown).replace("<", "\\u003c")
        page = docs_file(workspace).read_text("utf-8").replace(manifest, script).encode()
        write_whole(docs_file(workspace), page)
        return page


def _without(value: Any, hidden: set[str]) -> Any:
    """dbt's manifest without those nodes, and without any link to them. dbt itself cannot hide a source."""
    if isinstance(value, dict):
        return {key: _without(each, hidden) for key, each in value.items() if key not in hidden}
    if isinstance(value, list):
        return [_without(each, hidden) for each in value if not (isinstance(each, str) and each in hidden)]
    return value


def _complete_the_overview(manifest: dict[str, Any]) -> None:
    """Puts each doc block overview_of_DOMAIN on the first page, if the site has the models that it links to."""
    docs, heading = manifest["docs"], "## Where to start\n\n"
    blocks = (docs[name]["block_contents"] for name in sorted(docs) if name.startswith("doc.starloom.overview_of_"))
    lines = "".join(f"{text}\n" for text in blocks if set(MODEL_ID.findall(text)) <= manifest["nodes"].keys())
    overview = docs["doc.starloom.__overview__"]
    overview["block_contents"] = overview["block_contents"].replace(heading, heading + lines)
