"""The settings of every connection to a MySQL warehouse, ours and dbt's."""


def session_statements(server_version: str) -> list[str]:
    is_mariadb = "mariadb" in server_version.lower()
    return [
        # Case and trailing spaces count, as they do in DuckDB.
        f"set names utf8mb4 collate {'utf8mb4_nopad_bin' if is_mariadb else 'utf8mb4_0900_bin'}",
        # Nothing may be cut short or rounded in silence. The server's own mode could also change what || or \ means.
        "set session sql_mode = 'STRICT_ALL_TABLES,NO_ENGINE_SUBSTITUTION', time_zone = '+00:00', autocommit = 1,"
        " group_concat_max_len = 1048576, max_sort_length = 4096, sort_buffer_size = 16777216,"
        " tmp_table_size = 268435456, max_heap_table_size = 268435456, join_buffer_size = 33554432",
        # With this, MariaDB computes a grouped CTE again for each row that joins it, subqueries and all.
        *(["set session optimizer_switch = 'split_materialized=off'"] if is_mariadb else []),
    ]
