"""Faults, problems and notes as values: a code and its facts. The catalogue turns them into words.

The catalogue is every `messages.yml` beside the code, and the `meta.messages` of the models in models/audit. An entry:

    no_such_column:
      text: "{file} has no column {column!r}."             for everyone
      terminal: "Name it under {table:key}.columns."       then this in a terminal, a log and audit.problems
      owner: "What is it called?"                          or this in the console and in mail
      remedy: [names]                                      the controls that the console offers
      private: [cell]                                      the facts that can hold a cell's value or a secret
      reason: unreadable value                             for a problem, its `reason` in audit.problems
      status: 404                                          the HTTP status of a request that fails so, unless it is 409

A fact is a text, a number, another message, or a list of those. `Wording` has the ways to write one.
"""

import json
import string
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Self

import yaml

from loaders import sql

HIDDEN = "\N{HORIZONTAL ELLIPSIS}"
"""What stands for a private fact after redaction."""
CATALOGUE_FILES = [(Path(__file__).parent, "**/messages.yml")]
"""Where the entries are, as folders with a glob. The package `starloom` adds its own when it is imported."""


@dataclass(frozen=True)
class Entry:
    text: str = ""
    terminal: str = ""
    owner: str = ""
    remedy: list[str] = field(default_factory=list)
    private: list[str] = field(default_factory=list)
    reason: str = ""
    status: int = 409


@cache
def catalogue() -> dict[str, Entry]:
    return {code: Entry(**entry) for code, entry in catalogue_entries()}


def catalogue_entries() -> Iterator[tuple[str, dict[str, Any]]]:
    for path in (path for folder, pattern in CATALOGUE_FILES for path in sorted(folder.glob(pattern))):
        content = yaml.load(path.read_bytes(), yaml.CSafeLoader)
        if "models" not in content:
            yield from content.items()
        for model in content.get("models", []):
            yield from model.get("config", {}).get("meta", {}).get("messages", {}).items()


@dataclass(init=False)
class Message:
    """Something to tell a person, such as Message("no_such_column", file="a.csv", column="price", table=table)."""

    code: str
    facts: dict[str, Any]

    def __init__(self, code: str, /, **facts: object) -> None:
        self.code, self.facts = code, facts
        self.__post_init__()

    def __post_init__(self) -> None:
        """pydantic calls this too, when it reads a stored message."""
        self.facts = {name: _as_fact(value) for name, value in self.facts.items()}

    def __str__(self) -> str:
        return TERMINAL.words(self)

    def __hash__(self) -> int:
        return hash(self.to_json())

    @property
    def entry(self) -> Entry:
        """A stored message whose code has left the catalogue is shown as that code."""
        return catalogue().get(self.code) or Entry(self.code.replace("{", "{{").replace("}", "}}"))

    def walk(self) -> Iterator["Message"]:
        """This message, and all those among its facts."""
        yield self
        for fact in self.facts.values():
            for each in fact if isinstance(fact, list) else [fact]:
                yield from each.walk() if isinstance(each, Message) else ()

    def redacted(self) -> "Message":
        """The message without its private facts."""

        def redact(fact: object) -> object:
            if isinstance(fact, list):
                return list(map(redact, fact))
            return fact.redacted() if isinstance(fact, Message) else fact

        private = self.entry.private
        return Message(self.code, **{name: HIDDEN if name in private else redact(v) for name, v in self.facts.items()})

    def to_json(self) -> str:
        return json.dumps(self, default=vars, ensure_ascii=False)

    @classmethod
    def from_json(cls, text: str) -> Self:
        content = json.loads(text)
        return cls(content["code"], **content["facts"])


def _as_fact(value: object) -> object:
    """A value as JSON can hold it. A table, a path or a date is its text, and a dict is a stored message."""
    if isinstance(value, dict):
        return Message(value["code"], **value["facts"])
    if isinstance(value, list | tuple):
        return list(map(_as_fact, value))
    return value if value is None or isinstance(value, str | int | float | Message) else str(value)


def message_sql(code: str, /, **facts: str) -> str:
    """DuckDB SQL for a message as JSON. Each fact is a SQL expression."""
    members = ", ".join(f"{sql.text(name)}, {value}" for name, value in facts.items())
    return f"cast(json_object('code', {sql.text(code)}, 'facts', json_object({members})) as varchar)"


class Wording(string.Formatter):
    """Words messages for a terminal. Besides Python's own formats, such as {name!r} and {rows:,}, a fact has these:

    {rows:#row}        1 row, or 1,200 rows. Give an irregular plural as {rows:#entry/entries}
    {names}            a list, with commas. {names!r} quotes each item
    {causes:lines}     a list, with an item on each line. {causes:join; } puts any other text between the items
    {answer:indent}    another program's words, on indented lines of their own
    {cell:quoted}      in double quotes, with line breaks and control characters escaped
    {table:key}        a table's place in starloom.yml, such as sources.stock.tables.items
    {title:yaml}       a name as it must be written in a dbt YAML file
    """

    def words(self, message: Message) -> str:
        parts = []
        for text, name, format_spec, conversion in _parsed(self.template(message)):
            parts.append(text)
            if name:
                fact = self.convert_field(self.fact(name, message.facts.get(name)), conversion)
                parts.append(self.format_field(fact, format_spec or ""))
        return "".join(parts).strip()

    def template(self, message: Message) -> str:
        """One that starts with a place does without it where there is none."""
        template = joined(message.entry.text, message.entry.terminal)
        return template if message.facts.get("place") else template.removeprefix("{place}, ")

    def fact(self, name: str, value: Any) -> Any:
        """A fact as this reader knows it."""
        return value

    def convert_field(self, value: Any, conversion: str | None) -> Any:
        if isinstance(value, list):
            return [self.convert_field(each, conversion) for each in value]
        return self.words(value) if isinstance(value, Message) else super().convert_field(value, conversion)

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, list):
            separator = "\n" if format_spec == "lines" else format_spec.removeprefix("join") or ", "
            return separator.join(map(str, value))
        if format_spec == "indent":
            return "\n" + textwrap.indent(str(value).strip(), "  ")
        if value is None or value == HIDDEN:
            return value or ""
        if format_spec.startswith("#"):
            one, _, several = format_spec[1:].partition("/")
            return f"{value:,} {one if value == 1 else several or one + 's'}"
        if format_spec == "quoted":
            return json.dumps(value, ensure_ascii=False)
        if format_spec == "key":
            return "sources.{}.tables.{}".format(*value.split("."))
        if format_spec == "yaml":
            parts = jinja_proof(value)
            return json.dumps(parts if len(parts) > 1 else value, ensure_ascii=False)
        return format(value, format_spec)


@cache
def _parsed(template: str) -> list[tuple[str, str | None, str | None, str | None]]:
    return list(string.Formatter().parse(template))


def joined(text: str, ending: str) -> str:
    """Two parts of an entry. An ending that starts with punctuation or a new line goes on without a space."""
    return text + ("" if ending[:1] in ",.;:\n" else " ") + ending


def jinja_proof(name: str) -> list[str]:
    """A name, split after each opening brace. dbt renders its YAML as Jinja, and finds nothing to run in such parts."""
    *opened, last = name.split("{")
    return [f"{part}{{" for part in opened] + ([last] if last or not opened else [])


TERMINAL = Wording()
