"""What every connection to a MySQL warehouse has in common, ours and dbt's: its settings, and how it makes a table."""

import os
from collections.abc import Callable, Sequence
from typing import Any

CA_VARIABLE = "STARLOOM_MYSQL_SSL_CA"
INVISIBLE_KEY = "_starloom_row bigint unsigned not null auto_increment invisible primary key"
KEY_SETTINGS = "'sql_require_primary_key', 'sql_generate_invisible_primary_key', 'innodb_force_primary_key'"
"""The settings with which a server wants a primary key on every table, temporary ones too. The last is MariaDB's."""


def certificate_authority(in_the_profile: str | None) -> str | None:
    """The CA file to check the server against. The variable counts also where profiles.yml does not name it."""
    return in_the_profile or os.environ.get(CA_VARIABLE) or None


def collation(server_version: str) -> str:
    """The collation in which case and trailing spaces count, as they do in DuckDB."""
    return "utf8mb4_nopad_bin" if "mariadb" in server_version.lower() else "utf8mb4_0900_bin"


def session_statements(server_version: str) -> list[str]:
    return [
        f"set names utf8mb4 collate {collation(server_version)}",
        # Nothing may be cut short or rounded in silence. The server's own mode could also change what || or \ means.
        "set session sql_mode = 'STRICT_ALL_TABLES,NO_ENGINE_SUBSTITUTION', time_zone = '+00:00', autocommit = 1,"
        " group_concat_max_len = 1048576, max_sort_length = 4096, sort_buffer_size = 16777216,"
        " tmp_table_size = 268435456, max_heap_table_size = 268435456, join_buffer_size = 33554432",
        # With this, MariaDB computes a grouped CTE again for each row that joins it, subqueries and all.
        *(["set session optimizer_switch = 'split_materialized=off'"] if "mariadb" in server_version.lower() else []),
    ]


def table_definition(fetch: Callable[[str], Sequence[Any]], columns: Sequence[str] = (), key: str = "") -> str:
    """What follows the name in CREATE TABLE. `fetch` gives the rows of a query, and `key` lists the primary key.

    The table takes nothing from its schema, which may be in latin1. Without a key, it gets one that `select *` does
    not show, if the server wants that.
    """
    [(text_order,)] = fetch("select @@collation_connection")
    parts = list(columns)
    if key:
        parts.append(f"primary key ({key})")
    elif any(value == "ON" for _, value in fetch(f"show variables where variable_name in ({KEY_SETTINGS})")):
        parts.append(INVISIBLE_KEY)
    return (f"({', '.join(parts)}) " if parts else "") + f"engine InnoDB collate {text_order}"
