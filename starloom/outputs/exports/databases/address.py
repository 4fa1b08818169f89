"""The schema on a server that an export names."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from loaders.errors import SettingError
from starloom.outputs.exports.databases.server import Server
from starloom.workspace.config import expand
from starloom.workspace.export_options import Export

if TYPE_CHECKING:
    from sqlalchemy import URL

POSTGRES, MYSQL = ("postgres", "postgresql"), ("mysql", "mariadb")


@dataclass(frozen=True)
class Address:
    name: str
    """How messages and records call it. It has no login, so another password leads to the same place."""
    url: "URL" = field(compare=False, repr=False)
    schema: str

    def connect(self) -> AbstractContextManager[Server]:
        """A driver takes time to import, so only the one in use is."""
        if self.url.get_backend_name() in POSTGRES:
            from starloom.outputs.exports.databases import postgres

            return postgres.connect(self.url, self.schema)
        from starloom.outputs.exports.databases import mysql

        return mysql.connect(self.url, self.schema)


def by_address(exports: Iterable[Export]) -> dict[Address, list[Export]]:
    """Those of the exports that go to a database, by their schema. The exports to one schema go there together."""
    grouped: dict[Address, list[Export]] = {}
    for export in (export for export in exports if export.url):
        grouped.setdefault(_address_of(export), []).append(export)
    return grouped


def _address_of(export: Export) -> Address:
    # It takes 0.17 s to import, which a run with no such export is spared.
    import sqlalchemy as sa

    try:
        url = sa.make_url(expand(export.url, "exports.url"))
    except (sa.exc.ArgumentError, ValueError):
        raise SettingError("invalid_export_url") from None
    # An @ this far on is the sign of a password with an unescaped @ in it.
    if url.get_backend_name() not in (*POSTGRES, *MYSQL) or "@" in f"{url.host}{url.database}":
        raise SettingError("invalid_export_url")
    server = (url.host or "localhost") + (f":{url.port}" if url.port else "")
    if url.get_backend_name() in POSTGRES:
        schema = export.schema_name or "public"
        return Address(f"{schema} on {server}/{url.database or ''}", url, schema)
    if not (schema := export.schema_name or url.database or ""):
        raise SettingError("export_has_no_schema")
    return Address(f"{schema} on {server}", url, schema)
