"""Which files of Starloom's dbt project a workspace needs, going by the calls of ref(), source() and macros in them.

The calls are read from the text, since dbt can parse a project only once its packages are in place.
"""

import re
from collections.abc import Collection, Iterable
from pathlib import Path

Files = dict[Path, str]
"""The text of each file of a project, by its path inside it."""
Name = tuple[str, str]
"""What a file defines or uses, such as ("ref", "a_model"), ("source", "a_source") or ("macro", "a_macro")."""

CALL = re.compile(r"\b(ref|source)\s*\(([^)]*)")
LITERAL_ARGUMENTS = re.compile(r"""\s*((['"])\w+\2\s*(,\s*)?)*(v(ersion)?\s*=\s*\d+\s*)?""")
MACRO_CALL = re.compile(r"starloom\.(\w+)")
MACRO = re.compile(r"\{%-? macro (\w+)(.*?)endmacro", re.DOTALL)
YAML_ENTRY = re.compile(r"^  - name: (\w+)$", re.MULTILINE)


def needed_files(files: Files, unused_sources: Collection[str], users_texts: Collection[str]) -> Files:
    """The models that read no unused source, all that they or the user's files read, and what describes or tests those.

    A call such as ref(name) in a file of the user's could read anything, so then every file is needed.
    """
    if not all(LITERAL_ARGUMENTS.fullmatch(call[2]) for text in users_texts for call in CALL.finditer(text)):
        return files
    definitions = {path: _definitions(path, text) for path, text in files.items()}
    parents = {name: used for defined in definitions.values() for name, used in defined.items()}
    unused = {("source", name) for name in unused_sources}
    candidates = (name for path in files if not path.match("seeds/*.csv") for name in definitions[path])
    in_use = [name for name in candidates if not _with_ancestors([name], parents) & unused]
    needed = _with_ancestors([*in_use, *(name for text in users_texts for name in _uses(text))], parents)

    def is_needed(path: Path) -> bool:
        if definitions[path]:
            return not needed.isdisjoint(definitions[path])
        described = {("ref", name) for name in YAML_ENTRY.findall(files[path])}
        return all(name in needed for name in described | _uses(files[path]) if name in parents and name[0] != "macro")

    return {path: text for path, text in files.items() if is_needed(path)}


def _definitions(path: Path, text: str) -> dict[Name, set[Name]]:
    """The models, seeds, sources or macros of a file, each with what it uses."""
    if path.parts[0] == "macros":
        return {("macro", name): _uses(body) for name, body in MACRO.findall(text)}
    if path.name.endswith("__sources.yml"):
        return {("source", name): set() for name in YAML_ENTRY.findall(text)}
    is_node = path.parts[0] in ("models", "seeds") and path.suffix in (".sql", ".csv")
    return {("ref", path.stem): _uses(text)} if is_node else {}


def _uses(text: str) -> set[Name]:
    """The name is the first argument of source('source', 'table'), and the last of ref('package', 'model')."""
    calls = ((kind, re.findall(r"""['"](\w+)['"]""", arguments)) for kind, arguments in CALL.findall(text))
    nodes = {(kind, words[0 if kind == "source" else -1]) for kind, words in calls if words}
    return nodes | {("macro", name) for name in MACRO_CALL.findall(text)}


def _with_ancestors(names: Iterable[Name], parents: dict[Name, set[Name]]) -> set[Name]:
    found, newest = set[Name](), set(names)
    while newest:
        found |= newest
        newest = {parent for name in newest for parent in parents.get(name, ())} - found
    return found
