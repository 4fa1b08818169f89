"""Backups of a test database, as each tool writes them, and a table of values that are awkward to write."""

import subprocess
from contextlib import closing

from support.loader import table
from support.processes import program

TEXTS = [
    *("", "NULL", "it's", "''", '"', "\\", "\\\\'", "\\n", "50\\%_", "a\nb\r\n\tc", "\0\x1a\b", "é€😀", " x ", "007"),
    *("),(", "');\nINSERT INTO `t` VALUES (9,'", "-- Dump completed", "/* a", "*/ # b", "\nDELIMITER ;;\n", "\ufeff"),
]
COLUMNS = {
    "whole bigint unsigned": ("decimal(20,0)", ["0", str(2**64 - 1)]),
    "filled int(5) zerofill": ("bigint", ["42"]),
    "amount decimal(30,12)": ("decimal(22,4)", ["-0.000000000001", "123456789012345678.5"]),
    "wide double": ("double", ["0.1e0 + 0.2e0", "-1e-300", "1e22"]),
    "rate float(15,8)": ("decimal(15,8)", ["0.7846", "1"]),
    "bits bit(16)": ("bigint", ["0", "x'275C'", "x'0A22'"]),
    "day date": ("date", ["'0000-00-00'", "'2024-02-29'"]),
    "instant timestamp(6) null": ("timestamp", ["'2024-06-01 12:00:00.000001'"]),
    "span time": ("varchar", ["'-01:30'"]),
    "kind enum('a,b', 'it''s)')": ("varchar", ["1", "2"]),
    "doc json": ("varchar", ["json_object('a', 'b\"c\\\\', 'n', 1)"]),
    "latin varchar(9) character set latin1": ("varchar", ["'é€ÿ'"]),
    "bytes blob": ("varchar", ["''", "x'00275c22fffe0a0d1a'", "'abc'"]),
    "note text character set utf8mb4": (
        "varchar",
        [f"convert(x'{text.encode().hex()}' using utf8mb4)" for text in TEXTS],
    ),
}
"""Each column's definition, with its declared type and its values in SQL."""


def awkward_table():
    """The script of a table `t` in which each column takes its values, and NULL, in turn, and its description."""
    columns = [[*values, "null"] for _, values in COLUMNS.values()]
    rows = (
        f"({number}, {', '.join(values[number % len(values)] for values in columns)})"
        for number in range(len(TEXTS) + 1)
    )
    script = f"create table t (id int primary key, {', '.join(COLUMNS)}); insert into t values {', '.join(rows)}"
    declared = (f"{definition.split()[0]} {kind}" for definition, (kind, _) in COLUMNS.items())
    return script, table(", ".join(["id bigint", *declared]))


def mysqldump(database, *options, dump=None):
    command = [dump] if dump else [program("mariadb-dump"), "--no-defaults"]
    return subprocess.check_output([*command, "-h127.0.0.1", f"-P{database.port}", "-uroot", database.name, *options])


def opencart_backup(database):
    """No definitions, an INSERT for each row, every value quoted, '' for NULL, and an empty line after a table."""
    parts = []
    with closing(database.connect()) as connection:
        connection.decoders = {}
        cursor = connection.cursor()
        for (name,) in database.sql("show tables"):
            cursor.execute(f"select * from {database.name}.`{name}`")
            head = f"INSERT INTO `{name}` ({', '.join(f'`{column[0]}`' for column in cursor.description)}) VALUES"
            rows = (", ".join(connection.escape(value or "") for value in row) for row in cursor)
            parts += [f"TRUNCATE TABLE `{name}`;\n\n", *(f"{head} ({row});\n" for row in rows), "\n"]
    return "".join(parts).encode()


def shop_backup(orders, edits=None, history=(), dumped=None):
    """A tiny shop. `orders` and `edits` have a day for each order's number, and `history` the day of each status."""
    lines = [
        "CREATE TABLE oc_order (order_id int, store_id int, customer_id int, total decimal(15,4), order_status_id int,"
        " currency_code text, currency_value decimal(15,8), date_added datetime, date_modified datetime);",
        "CREATE TABLE oc_order_history (order_history_id int, order_id int, order_status_id int, date_added datetime);",
    ]
    for number, day in orders.items():
        edited = (edits or {}).get(number, day)
        lines.append(f"INSERT INTO oc_order VALUES ({number},0,0,10,5,'EUR',1,'{day} 12:00:00','{edited} 12:00:00');")
    lines += [f"INSERT INTO oc_order_history VALUES ({n},1,5,'{day} 12:00:00');" for n, day in enumerate(history, 1)]
    return "\n".join([*lines, f"-- Dump completed on {dumped}\n" if dumped else ""]).encode()
