"""Every message that the code can make is in the catalogue, and its entry can be worded from its facts."""

import ast
import string
from collections import Counter

import pytest
from support.workspace import ROOT

from loaders.messages import Message, catalogue, catalogue_entries

SOURCE_FILES = sorted(path for package in ("loaders", "starloom") for path in (ROOT / package).rglob("*.py"))
DATA_FILES = [
    path
    for package in ("loaders", "starloom")
    for path in (ROOT / package).rglob("*.yml")
    if "messages" not in path.name
]
TREES = {str(path.relative_to(ROOT)): ast.parse(path.read_text()) for path in SOURCE_FILES}


def fault_classes():
    classes = [node for tree in TREES.values() for node in ast.walk(tree) if isinstance(node, ast.ClassDef)]
    names = {"FaultError"}
    while found := {each.name for each in classes if names & set(map(ast.unparse, each.bases))} - names:
        names |= found
    return names


MAKERS = {"Message", "message_sql", *fault_classes()}


def calls_in(tree):
    calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
    return [call for call in calls if ast.unparse(call.func).rpartition(".")[2] in MAKERS and call.args]


def facts_in(entry):
    parts = string.Formatter().parse(entry.text + entry.terminal + entry.owner)
    return {name for _, name, _, _ in parts if name}


@pytest.mark.parametrize("path", [path for path, tree in TREES.items() if calls_in(tree)])
def test_a_message_is_a_code_of_the_catalogue_with_the_facts_that_it_needs(path):
    for call in calls_in(TREES[path]):
        code, place = call.args[0], f"{path}:{call.lineno}"
        assert not isinstance(code, ast.JoinedStr | ast.BinOp), f"{place} builds a text"
        for each in [code.body, code.orelse] if isinstance(code, ast.IfExp) else [code]:
            if isinstance(each, ast.Constant):
                assert each.value in catalogue(), f"{place} has no entry"
                given = {keyword.arg for keyword in call.keywords}
                assert None in given or facts_in(catalogue()[each.value]) <= given, f"{place} lacks a fact"


def test_each_code_has_one_entry_and_is_in_use():
    codes = Counter(code for code, _ in catalogue_entries())
    assert [code for code, count in codes.items() if count > 1] == []
    sql_files = [path for folder in ("models", "macros") for path in (ROOT / folder).rglob("*.sql")]
    source = "".join(path.read_text() for path in [*SOURCE_FILES, *sql_files, *DATA_FILES])
    assert [
        code
        for code in codes
        if f'"{code}"' not in source and f"'{code}'" not in source and f": {code}\n" not in source
    ] == []


def test_a_private_fact_is_one_that_the_entry_has():
    assert [code for code, entry in catalogue().items() if not set(entry.private) <= facts_in(entry)] == []


def test_a_message_survives_storage_with_the_messages_in_it():
    inner = Message("database_error", answer="Could not convert 'x'")
    outer = Message("unknown_name", kind="table", name="{a}", known=[inner, "b"])
    assert Message.from_json(outer.to_json()) == outer
    assert list(outer.walk()) == [outer, inner]


def test_redaction_goes_by_the_mark_and_not_by_quotes_or_indentation():
    inner = Message("database_error", answer="salary 52000 is not quoted")
    quoted = Message("misspelled_name", kind="table", name="payrol", nearest="payroll")
    shown = str(Message("several_faults", faults=[quoted, inner]).redacted())
    assert "52000" not in shown and "'payroll'" in shown
