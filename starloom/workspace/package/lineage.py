"""Which of Starloom's models a workspace uses, and which files it needs, by the calls of ref(), source() and macros.

The calls are read from the text, since dbt can parse a project only once its packages are in place.
"""

import re
from collections.abc import Callable, Collection, Iterable
from functools import cache
from pathlib import Path

Files = dict[Path, str]
"""The text of each file of a project, by its path inside it."""
Name = tuple[str, str]
"""What a file defines or uses, such as ("ref", "a_model"), ("source", "a_source") or ("macro", "a_macro")."""
Uses = dict[Name, bool]
"""What a file uses, each with whether it is optional."""

CALL = re.compile(r"\b(ref|source)\s*\(([^)]*)")
OPTIONAL_CALL = re.compile(r"optional_ref\('(\w+)'\)")
LITERAL_ARGUMENTS = re.compile(r"""\s*((['"])\w+\2\s*(,\s*)?)*(v(ersion)?\s*=\s*\d+\s*)?""")
MACRO_CALL = re.compile(r"starloom\.(\w+)")
MACRO = re.compile(r"\{%-? macro (\w+)(.*?)endmacro", re.DOTALL)
YAML_ENTRY = re.compile(r"^  - name: (\w+)$", re.MULTILINE)


def needed_files(files: Files, unused: set[Name], users_texts: Collection[str]) -> Files:
    """The models in use, all that they or the user's files read, and what describes or tests those.

    A call such as ref(name) in a file of the user's could read anything, so then every file is needed.
    """
    if not all(LITERAL_ARGUMENTS.fullmatch(call[2]) for text in users_texts for call in CALL.finditer(text)):
        return files
    definitions = {path: _definitions(path, text) for path, text in files.items()}
    parents = {
        name: {used for used, is_optional in uses.items() if name in unused or not is_optional}
        for defined in definitions.values()
        for name, uses in defined.items()
    }
    in_use = {name for path in files if not path.match("seeds/*.csv") for name in definitions[path]} - unused
    wanted = in_use.union(*map(_uses, users_texts))
    needed = _spread(wanted, lambda found: (parent for name in found for parent in parents.get(name, ())))

    def is_needed(path: Path) -> bool:
        if definitions[path]:
            return not needed.isdisjoint(definitions[path])
        described = {("ref", name) for name in YAML_ENTRY.findall(files[path])}
        read = {name for name, is_optional in _uses(files[path]).items() if not is_optional}
        return all(name in needed for name in described | read if name in parents and name[0] != "macro")

    return {path: text for path, text in files.items() if is_needed(path)}


def unused_names(files: Files, unused_sources: Collection[str]) -> set[Name]:
    """Those sources, and all that then lacks a required input, or every input."""
    inputs = {name: uses for path, text in files.items() for name, uses in _definitions(path, text).items()}
    # A macro that reads no table, such as optional_ref() itself, is no input.
    tables = [name for name in inputs if name[0] != "macro"]
    reading = _spread(tables, lambda found: (name for name, uses in inputs.items() if uses.keys() & found))

    def lacks_inputs(uses: Uses, absent: set[Name]) -> bool:
        lacking = uses.keys() & absent
        return bool(lacking) and (lacking >= uses.keys() & reading or not all(uses[each] for each in lacking))

    sources = [("source", name) for name in unused_sources if ("source", name) in inputs]
    return _spread(sources, lambda found: (name for name, uses in inputs.items() if lacks_inputs(uses, found)))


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


def _spread(names: Iterable[Name], further: Callable[[set[Name]], Iterable[Name]]) -> set[Name]:
    """The names, with those that `further` gives for all that are found, until it gives no more."""
    found = set(names)
    while newest := set(further(found)) - found:
        found |= newest
    return found
