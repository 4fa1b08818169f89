"""Writes the dbt source and the staging models of a new source."""

import re
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any

import duckdb
from ruamel.yaml.scalarstring import DoubleQuotedScalarString
from sqlalchemy.dialects.mysql.reserved_words import RESERVED_WORDS_MARIADB, RESERVED_WORDS_MYSQL

from loaders.catalog import Column, Source, Table
from loaders.errors import SettingError
from loaders.landing.raw_table import ROW_KEY
from loaders.messages import jinja_proof
from starloom.common.yaml_file import YamlFile, inline
from starloom.workspace.own_names import read_own_names
from starloom.workspace.project import Project


def staging_folder(project: Project, source: str) -> Path:
    return project.folders("model")[0] / "staging" / source


def source_yaml(project: Project, source: str) -> YamlFile:
    return YamlFile(staging_folder(project, source) / f"_{source}__sources.yml", "sources")


def write_source(project: Project, source: Source) -> list[str]:
    """Writes a source's YAML and a staging model for each of its tables. Returns the paths."""
    folder = staging_folder(project, source.name)
    models = {folder / f"stg_{table.identifier}.sql": _staging_sql(table) for table in source.tables}
    if clashes := {path.stem for path in models} & read_own_names(project).nodes:
        raise SettingError("model_name_taken", model=min(clashes))

    file = source_yaml(project, source.name)
    sources = file.content["sources"] = file.content["sources"] or [_source_yaml(source)]
    next(each for each in sources if each["name"] == source.name)["tables"] += map(_table_yaml, source.tables)
    file.save()
    for path, text in models.items():
        path.write_text(text)
    return [str(path.relative_to(project.folder)) for path in (file.path, *models)]


def _source_yaml(source: Source) -> dict[str, Any]:
    freshness = {"warn_after": inline({"count": 1, "period": "day"})}
    return {
        "name": _text(source.name),
        "loader": "starloom",
        "schema": "{{ target.schema }}",
        "config": {"loaded_at_query": "{{ starloom.synced_at(this) }}", "freshness": freshness},
        "tables": [],
    }


def _table_yaml(table: Table) -> dict[str, Any]:
    meta = _meta(table) | ({"key": list(map(_text, table.key))} if table.key else {})
    meta |= {"watermark": table.watermark} if table.watermark else {}
    meta |= {"title": yaml_name(table.title)} if table.title else {}
    if left_out := {kind: list(map(yaml_name, names)) for kind, names in asdict(table.leave_out).items() if names}:
        meta["leave_out"] = left_out
    return {
        "name": _text(table.name),
        "identifier": table.identifier,
        "config": {"meta": inline(meta)},
        "columns": list(map(column_yaml, table.columns)),
    }


def _meta(item: Table | Column) -> dict[str, Any]:
    meta: dict[str, Any] = {"optional": True} if item.optional else {}
    key = "sheet" if isinstance(item, Table) and item.is_one_sheet else "from"
    if key == "from" and item.source_name == item.name:
        return meta
    return {key: yaml_name(item.source_name)} | meta


def column_yaml(column: Column) -> dict[str, Any]:
    settings = {"holds": column.holds, "percent": column.percent, "keep_text": column.keep_text}
    meta = _meta(column) | {key: value for key, value in settings.items() if value}
    return inline(
        {"name": _text(column.name), "data_type": column.type.sql} | ({"config": {"meta": meta}} if meta else {})
    )


def yaml_name(name: str) -> str | list[str]:
    """A user's name for something, as it stays text to YAML and to Jinja."""
    parts = list(map(_text, jinja_proof(name)))
    return parts[0] if len(parts) == 1 else parts


def _text(name: str) -> str:
    """A name, quoted unless it is safe. dbt reads YAML 1.1, where a bare no is false and 1:30 is a number."""
    is_safe = re.fullmatch(r"[a-z][a-z0-9_]*", name) and name not in ("y", "n", "yes", "no", "on", "off")
    return name if is_safe else DoubleQuotedScalarString(name)


@cache
def _reserved_words() -> set[str]:
    with duckdb.connect() as db:
        rows = db.execute("select keyword_name from duckdb_keywords() where keyword_category != 'unreserved'")
        return {word for (word,) in rows.fetchall()} | RESERVED_WORDS_MARIADB | RESERVED_WORDS_MYSQL


def _staging_sql(table: Table) -> str:
    names = [column.name for column in table.columns] + ([] if table.key else [ROW_KEY])
    columns = ",\n".join(f"    {{{{ adapter.quote('{n}') }}}}" if n in _reserved_words() else f"    {n}" for n in names)
    return f"select\n{columns}\nfrom {{{{ source('{table.source}', '{table.name}') }}}}\n"
