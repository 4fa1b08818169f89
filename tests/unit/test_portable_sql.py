"""MariaDB stands in for MySQL in most tests, and takes words for names that MySQL reserves, such as `stored`."""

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


def test_no_model_macro_or_test_gives_a_name_that_mysql_reserves():
    found = {
        (path.name, name)
        for folder in ("models", "macros", "tests/dbt")
        for path in (ROOT / folder).rglob("*.sql")
        for names in NAMED.findall(NOT_SQL.sub("", path.read_text()))
        if (name := "".join(names)) in RESERVED_WORDS_MYSQL - TYPES_AND_KEYWORDS
    }
    assert found == set()
