"""Holds a server's marts to the contracts in their YAML, which dbt enforces on DuckDB alone."""

import re
from collections import defaultdict

import yaml

from support.workspace import ROOT

KINDS = {
    r"(tiny|small|big|huge)?int(eger)?(\(\d+\))?( unsigned)?|boolean|decimal\(\d+, ?0\)": "whole number or boolean",
    r"decimal\(\d+, ?(\d+)\)": r"decimal with \1 places",
    r"(var)?char(\(\d+\))?|(medium|long)?text": "text",
    r"date": "date",
    r"(timestamp|datetime)(\(\d\))?": "timestamp",
}


def kind_of(data_type):
    matches = ((re.fullmatch(pattern, data_type), kind) for pattern, kind in KINDS.items())
    return next((match.expand(kind) for match, kind in matches if match), data_type)


def assert_marts_keep_their_contracts(columns):
    """`columns` has (table, column, type) for all marts, each one's in order."""
    found, promised = defaultdict(list), {}
    for table, column, data_type in columns:
        found[table].append((column, kind_of(data_type)))
    for path in (ROOT / "models/marts").rglob("*.sql"):
        [model] = yaml.load(path.with_suffix(".yml").read_bytes(), yaml.CSafeLoader)["models"]
        promised[path.stem] = [(column["name"], kind_of(column["data_type"])) for column in model["columns"]]
    differences = {name: set(found[name]) ^ set(promised[name]) for name in promised if found[name] != promised[name]}
    assert promised and differences == {}
