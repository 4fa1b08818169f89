"""MariaDB stands in for MySQL in most tests. These hold the SQL to what MySQL itself needs."""

import re

from sqlalchemy.dialects.mysql.reserved_words import RESERVED_WORDS_MYSQL
from support.workspace import ROOT

NOT_SQL = re.compile(r"\{#.*?#\}|--[^\n]*", re.DOTALL)
NAMED = re.compile(r"\bas\s+(\w+)|(\w+) as \(")
TYPES_AND_KEYWORDS = {
    "bigint",
    "binary",
    "char",
    "decimal",
    "double",
    "int",
    "integer",
    "varchar",
    "select",
    "unsigned",
}


SQL = {
    path: NOT_SQL.sub("", path.read_text())
    for folder in ("models", "macros", "tests/dbt")
    for path in (ROOT / folder).rglob("*.sql")
}


def test_nothing_has_a_name_that_mysql_reserves():
    names = {(file, "".join(found)) for file, text in SQL.items() for found in NAMED.findall(text)}
    assert len(names) > 1000
    assert {(file, name) for file, name in names if name in RESERVED_WORDS_MYSQL - TYPES_AND_KEYWORDS} == set()


def test_nullif_is_given_no_window_function():
    """MySQL 8.4 then counts each row twice."""
    assert [file for file, text in SQL.items() if re.search(r"nullif\(\s*\w+\([^()]*\)\s+over\b", text)] == []
