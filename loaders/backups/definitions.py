"""Reads the columns and the primary key of a table from its CREATE TABLE and ALTER TABLE."""

import re

from loaders.backups.syntax import SYNTAX, pattern, unquoted
from loaders.databases.mysql.rows import nearest_type
from loaders.databases.source_table import SourceColumn

Clause = list[bytes]
"""The tokens of one definition or one change."""


def clauses(text: bytes) -> list[Clause]:
    """Splits a list at the commas that are in no brackets. It ends early at a bracket that it has not opened."""
    found: list[Clause] = [[]]
    depth = 0
    for token in pattern("token").findall(text):
        depth += (token == b"(") - (token == b")")
        if depth < 0:
            break
        if token == b"," and not depth:
            found.append([])
        else:
            found[-1].append(token)
    return [clause for clause in found if clause]


def defined_columns(definitions: list[Clause]) -> list[SourceColumn]:
    """The columns that a CREATE TABLE defines, typed as information_schema would have them."""
    return [_column(each) for each in definitions if len(each) > 1 and not pattern("not_a_column").fullmatch(each[0])]


def primary_key(definitions: list[Clause]) -> list[str]:
    """The columns of the primary key that the clauses of a CREATE TABLE or an ALTER TABLE give, if any."""
    for clause in definitions:
        words = [token.upper() for token in clause]
        if b"PRIMARY" not in words:
            continue
        if words[0] != b"ADD" and not pattern("not_a_column").fullmatch(words[0]):
            return [unquoted(clause[0])]
        return [unquoted(part[0]) for part in clauses(b" ".join(clause).partition(b"(")[2])]
    return []


def is_harmless(change: Clause) -> bool:
    """Whether a clause of ALTER TABLE only adds a key, or does something else that changes no row."""
    adds_a_key = change[0].upper() == b"ADD" and len(change) > 1 and pattern("not_a_column").fullmatch(change[1])
    return bool(adds_a_key or pattern("harmless_change").fullmatch(change[0]))


def _column(definition: Clause) -> SourceColumn:
    name, native, *rest = definition
    native_type = native.decode(errors="replace").lower()
    native_type = SYNTAX.type_synonyms.get(native_type, native_type)
    size = re.match(rb"\((\d{1,3})(?:,(\d{1,3}))?\)", b"".join(rest))
    precision, scale = map(int, size.groups(b"0")) if size else (10, 0)
    sign = "unsigned" if b"unsigned" in map(bytes.lower, rest) else ""
    return SourceColumn(unquoted(name), native_type, nearest_type(native_type, sign, precision, scale))
