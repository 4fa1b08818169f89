"""Every built-in source in MariaDB, with rows that mix ordinary values with the extremes of each column."""

import csv
from dataclasses import replace
from random import Random

from support.loader import CATALOG

ROWS = 150
FILLED_BY_STARLOOM = ("starloom", "settings", "journal_settings", "rates")
IDS = [0, 1, 2, 3, 5, 7, 9, 11, 16]
TEXTS = [
    "",
    " ",
    "0",
    "%",
    "_",
    "\\",
    "'",
    '"',
    "{",
    "{}",
    '{"name": 1, "code": [2]}',
    "[]",
    "<b>",
    "&amp;",
    "(",
    "()",
    ",,",
    "😀",
    "x" * 5000,
]
DAYS = ["0000-00-00", "0000-01-01", "0001-01-01", "1000-01-01", "1970-01-01", "1999-01-01", "2099-01-01", "9999-12-31"]
CURRENCIES = ["EUR", "USD", "IDR", "XXX", "YYY", "ZZZ"]
ORDINARY = {
    "code": ["sub_total", "coupon", "tax", "shipping", "total", *CURRENCIES],
    "currency_code": CURRENCIES,
    "key": ["config_complete_status", "config_void_status_id", "config_admin_language"],
    "model": ["A", "B"],
}
RATES = [
    *("2024-03-01,XXX,0.000000001", "2024-03-01,YYY,99999999", "2024-03-02,XXX,0.000000000001"),
    *("2024-03-02,YYY,99999999999999", "9999-12-31,USD,1", "0001-01-01,USD,1", "2024-03-03,USD,-1"),
]


def pick(column, chance, is_wide):
    """Four values in five are ordinary, so that an extreme one often comes alone in its order."""
    kind = column.type.kind
    if kind in ("date", "timestamp"):
        ordinary = [f"2024-03-0{day}" for day in (1, 2, 3)]
        extremes = [day + (" 23:59:59" if kind == "timestamp" else "") for day in DAYS]
    elif kind == "integer":
        ordinary = range(1, ROWS) if column.name == "order_id" else IDS
        extremes = [-1, 2**31 - 2, 2**31 - 1, -(2**31), 2**63 - 1, -(2**63)]
    elif kind == "decimal":
        digits, ordinary = column.type.whole_digits + 12 * is_wide, [1, 2.5, 100, -3]
        ends = ["9" * digits + ".9999", "9" * min(digits, 14), "9" * min(digits, 11), "9" * min(digits, 6), "0.0001"]
        extremes = [0, *ends, *(f"-{end}" for end in ends)]
    else:
        ordinary, extremes = ORDINARY.get(column.name, ["5", "16", "Name (A)"]), TEXTS
    return chance.choice(ordinary if chance.random() < 0.8 else [None, *extremes])


def definition(column, is_wide):
    kind = column.type.kind
    if kind == "decimal" and is_wide:
        return f"decimal({column.type.whole_digits + 12 + 10}, 10)"
    return {"text": "text", "timestamp": "datetime"}.get(kind, column.type.sql)


def extreme_sources(ws, mariadb, seed):
    """Gives the keys of starloom.yml. With an odd seed, the decimal columns are wider than Starloom declares."""
    chance, is_wide, sources = Random(seed), seed % 2, {}
    for source in (source for source in CATALOG.values() if source.name not in FILLED_BY_STARLOOM):
        if source.domain == "providers":
            sources[source.name] = extreme_download(ws, source, chance)
            continue
        database = mariadb.database()
        for table in source.tables:
            # Two of our columns can be read from one of the source's.
            table = replace(table, columns=tuple({c.source_name: c for c in reversed(table.columns)}.values())[::-1])
            columns = ", ".join(f"`{column.source_name}` {definition(column, is_wide)}" for column in table.columns)
            rows = [[pick(column, chance, is_wide) for column in table.columns] for _ in range(ROWS)]
            # Rows that share a key do not land, so most get one of their own.
            for number, row in enumerate(rows[: ROWS - 10] if len(table.key) == 1 else ()):
                row[[column.name for column in table.columns].index(table.key[0])] = number
            values = ", ".join(f"({', '.join(map(literal, row))})" for row in rows)
            database.sql(
                f"create table `{table.source_name}` ({columns}); insert into `{table.source_name}` values {values}"
            )
        sources[source.name] = {"url": database.url()}
    ws.write("rates.csv", "\n".join(["date,currency,units_per_eur", *RATES]))
    sources["rates"] = {"path": "rates.csv", "fixed": {"ZZZ": chance.choice(("999999", "0.000000000001"))}}
    return {"sources": sources, "currency": CURRENCIES[seed % len(CURRENCIES)]}


def extreme_download(ws, source, chance):
    """These sources are files. Most rows add up, so that they reach the marts."""
    columns = source.tables[0].read_columns
    with (ws.folder / f"{source.name}.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(column.source_name for column in columns)
        for _ in range(ROWS):
            row = {column.name: pick(column, chance, False) for column in columns}
            if chance.random() < 0.8:
                kind = chance.choice(["payment", "refund", "payout", "withdrawal"])
                row |= {"transaction_type": kind, "fee": 0, "net": row["gross"]}
            writer.writerow(row.values())
    return {"path": f"{source.name}.csv", "decimal": "."}


def literal(value):
    return "null" if value is None else "'" + str(value).replace("\\", "\\\\").replace("'", "''") + "'"
