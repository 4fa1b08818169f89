"""Edits starloom.yml. An edit that would make it faulty is refused."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from ruamel.yaml.comments import CommentedMap

from starloom.common.yaml_file import YamlFile, inline
from starloom.workspace.config import FILE_NAME, Config, parse_config

Changes = Mapping[Any, Any]
"""Keys to set, nested as in the file. None takes a key out, and an `inline` mapping replaces its key's whole value."""


def change(folder: Path, changes: Changes) -> None:
    _save(_changed(folder, changes))


def config_after(folder: Path, changes: Changes) -> Config:
    """What starloom.yml would say after those changes. The file stays as it is."""
    return parse_config(_changed(folder, changes).text())


def merge(content: dict[Any, Any], changes: Changes) -> None:
    for key, value in changes.items():
        if value is None:
            content.pop(key, None)
        elif type(value) is dict:
            content[key] = content.get(key) or CommentedMap()
            merge(content[key], value)
        else:
            content[key] = value


def add_source(folder: Path, name: str, options: Changes) -> None:
    """Makes it the first source, on one line."""
    file = _changed(folder, {})
    merge(entry := inline({}), options)
    file.content["sources"].insert(0, name, entry)
    _save(file)


def remove_source(folder: Path, name: str, models: Collection[str]) -> None:
    """Takes out a source, its place in each job, any job that it leaves with no source, and those models' exports."""
    file = _changed(folder, {"sources": {name: None}})
    jobs, exports = file.content.get("jobs") or {}, file.content.get("exports") or []
    known = config_after(folder, {"sources": {name: None}, "jobs": None}).source_names
    for job_name, job in list(jobs.items()):
        if job and (listed := job.get("sources")):
            for gone in [source for source in listed if source not in known]:
                listed.remove(gone)
            if not listed:
                del jobs[job_name]
    for export in [export for export in exports if export.get("model") in models]:
        exports.remove(export)
    _save(file)


def _changed(folder: Path, changes: Changes) -> YamlFile:
    """The file with those changes, unsaved. It always has `sources`."""
    file = YamlFile(folder / FILE_NAME, "sources")
    merge(file.content, {"sources": {}, **changes})
    return file


def _save(file: YamlFile) -> None:
    parse_config(file.text())
    file.save()
