"""What every connection to a MySQL warehouse has in common, ours and dbt's: its settings, and how it makes a table."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from loaders import sql

SQL = sql.statements(Path(__file__).with_name("statements.sql"))
CA_VARIABLE = "STARLOOM_MYSQL_SSL_CA"
INVISIBLE_KEY = "_starloom_row bigint unsigned not null auto_increment invisible primary key"


def certificate_authority(in_the_profile: str | None) -> str | None:
    """The CA file to check the server against. The variable counts also where profiles.yml does not name it."""
    return in_the_profile or os.environ.get(CA_VARIABLE) or None


def collation(server_version: str) -> str:
    """The collation in which case and trailing spaces count, as they do in DuckDB."""
    return "utf8mb4_nopad_bin" if "mariadb" in server_version.lower() else "utf8mb4_0900_bin"


def session_statements(server_version: str) -> list[str]:
    return SQL["session"].format(collation=collation(server_version)).split(";\n")


def table_definition(fetch: Callable[[str], Sequence[Any]], columns: Sequence[str] = (), key: str = "") -> str:
    """What follows the name in CREATE TABLE. `fetch` gives the rows of a query, and `key` lists the primary key.

    The table takes nothing from its schema, which may be in latin1. Without a key, it gets one that `select *` does
    not show, if the server wants that.
    """
    [(text_order,)] = fetch("select @@collation_connection")
    parts = list(columns)
    if key:
        parts.append(f"primary key ({key})")
    elif fetch(SQL["wants_primary_keys"]):
        parts.append(INVISIBLE_KEY)
    return (f"({', '.join(parts)}) " if parts else "") + f"engine InnoDB collate {text_order}"
