"""Which files of Starloom's dbt project a workspace needs, going by the calls of ref(), source() and macros in them.

The calls are read from the text, since dbt can parse a project only once its packages are in place.
"""

import hashlib
import re
from collections.abc import Collection, Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import TypeVar

from starloom.workspace.project import GENERATED

Files = dict[Path, str]
"""The text of each file of a project, by its path inside it."""
Name = tuple[str, str]
"""What a file defines or uses, such as ("ref", "a_model"), ("source", "a_source") or ("macro", "a_macro")."""
Uses = dict[Name, bool]
"""What a file uses, each with whether it is optional."""
Node = TypeVar("Node")

CALL = re.compile(r"\b(ref|source)\s*\(([^)]*)")
OPTIONAL_CALL = re.compile(r"optional_ref\('(\w+)'\)")
LITERAL_ARGUMENTS = re.compile(r"""\s*((['"])\w+\2\s*(,\s*)?)*(v(ersion)?\s*=\s*\d+\s*)?""")
MACRO_CALL = re.compile(r"starloom\.(\w+)")
MACRO = re.compile(r"\{%-? macro (\w+)(.*?)endmacro", re.DOTALL)
YAML_ENTRY = re.compile(r"^  - name: (\w+)$", re.MULTILINE)


def needed_files(files: Files, unused_sources: Collection[str], users_texts: Collection[str]) -> Files:
    """The models in use, all that they or the user's files read, and what describes or tests those.

    A call such as ref(name) in a file of the user's could read anything, so then every file is needed.
    """
    listing = unused_models_macro(files, unused_sources)
    if not all(LITERAL_ARGUMENTS.fullmatch(call[2]) for text in users_texts for call in CALL.finditer(text)):
        return files | listing
    definitions = {path: _definitions(path, text) for path, text in files.items()}
    unused = _unused(files, unused_sources)
    parents = {
        name: {used for used, is_optional in uses.items() if name in unused or not is_optional}
        for defined in definitions.values()
        for name, uses in defined.items()
    }
    in_use = {name for path in files if not path.match("seeds/*.csv") for name in definitions[path]} - unused
    needed = _with_ancestors([*in_use, *(name for text in users_texts for name in _uses(text))], parents)

    def is_needed(path: Path) -> bool:
        if definitions[path]:
            return not needed.isdisjoint(definitions[path])
        described = {("ref", name) for name in YAML_ENTRY.findall(files[path])}
        read = {name for name, is_optional in _uses(files[path]).items() if not is_optional}
        return all(name in needed for name in described | read if name in parents and name[0] != "macro")

    return {path: text for path, text in files.items() if is_needed(path)} | listing


def unused_models_macro(files: Files, unused_sources: Collection[str]) -> Files:
    """The file that tells macros/optional_ref.sql which models are not in use. Its name changes with the list."""
    names = sorted(name for kind, name in _unused(files, unused_sources) if kind == "ref")
    text = f"{{% macro unused_models() %}}{{{{ return({names}) }}}}{{% endmacro %}}\n"
    return {Path(GENERATED, f"unused_{hashlib.sha256(text.encode()).hexdigest()[:8]}.sql"): text} if names else {}


def without_inputs(inputs: Mapping[Node, Mapping[Node, bool]], absent: Collection[Node]) -> set[Node]:
    """The absent nodes, and those that then lack a required input, or every input.

    `inputs` has each node's, with whether it is optional.
    """
    found = set(absent)
    while newest := {
        node
        for node, uses in inputs.items()
        if node not in found
        and (lacking := uses.keys() & found)
        and (len(lacking) == len(uses) or not all(uses[each] for each in lacking))
    }:
        found |= newest
    return found


def _unused(files: Files, unused_sources: Collection[str]) -> set[Name]:
    inputs = {name: uses for path, text in files.items() for name, uses in _definitions(path, text).items()}
    # A macro that reads no table, such as optional_ref() itself, is no input.
    reading = without_inputs(
        {name: dict.fromkeys(uses, False) for name, uses in inputs.items()},
        [name for name in inputs if name[0] != "macro"],
    )
    inputs = {name: {used: uses[used] for used in uses.keys() & reading} for name, uses in inputs.items()}
    return without_inputs(inputs, [("source", name) for name in unused_sources])


def _definitions(path: Path, text: str) -> dict[Name, Uses]:
    """The models, seeds, sources or macros of a file, each with what it uses."""
    if path.parts[0] == "macros":
        return {("macro", name): _uses(body) for name, body in MACRO.findall(text)}
    if path.name.endswith("__sources.yml"):
        return {("source", name): {} for name in YAML_ENTRY.findall(text)}
    is_node = path.parts[0] in ("models", "seeds") and path.suffix in (".sql", ".csv")
    return {("ref", path.stem): _uses(text)} if is_node else {}


@cache
def _uses(text: str) -> Uses:
    """The name is the first argument of source('source', 'table'), and the last of ref('package', 'model')."""
    calls = ((kind, re.findall(r"""['"](\w+)['"]""", arguments)) for kind, arguments in CALL.findall(text))
    nodes = {(kind, words[0 if kind == "source" else -1]) for kind, words in calls if words}
    required = nodes | {("macro", name) for name in MACRO_CALL.findall(text)}
    return dict.fromkeys(required, False) | {("ref", name): True for name in OPTIONAL_CALL.findall(text)}


def _with_ancestors(names: Iterable[Name], parents: dict[Name, set[Name]]) -> set[Name]:
    found, newest = set[Name](), set(names)
    while newest:
        found |= newest
        newest = {parent for name in newest for parent in parents.get(name, ())} - found
    return found
