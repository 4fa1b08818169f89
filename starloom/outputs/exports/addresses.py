"""The schema on a server that an export names."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from loaders.errors import SettingError
from loaders.urls import Url, parse_url
from starloom.workspace.config import expand
from starloom.workspace.export_options import Export


@dataclass(frozen=True)
class Address:
    name: str
    """How messages and records call it. It has no login, so another password leads to the same place."""
    url: Url = field(compare=False)
    schema: str


def by_address(exports: Iterable[Export]) -> dict[Address, list[Export]]:
    """Those of the exports that go to a database, by their schema. The exports to one schema go there together."""
    grouped: dict[Address, list[Export]] = {}
    for export in (export for export in exports if export.url):
        grouped.setdefault(_address_of(export), []).append(export)
    return grouped


def _address_of(export: Export) -> Address:
    url = parse_url(expand(export.url, "exports.url"))
    if not url or url.kind not in ("postgresql", "mysql"):
        raise SettingError("invalid_export_url")
    server = (url.host or "localhost") + (f":{url.port}" if url.port else "")
    if url.kind == "postgresql":
        schema = export.schema_name or "public"
        return Address(f"{schema} on {server}/{url.database}", url, schema)
    if not (schema := export.schema_name or url.database):
        raise SettingError("export_has_no_schema")
    return Address(f"{schema} on {server}", url, schema)
