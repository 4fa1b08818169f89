"""Names, times and messages as an owner reads them, in the console and in mail. Labels are in the dbt project."""

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from typing import Any

from loaders.catalog import Labels, Source
from loaders.errors import SettingError
from loaders.messages import Message, Wording, joined
from starloom.warehouse.problems import Problem
from starloom.workspace import uploads
from starloom.workspace.config import Config
from starloom.workspace.folder import Workspace
from starloom.workspace.project import starloom_project

ABBREVIATIONS = re.compile(r"(?i)\b(id|eur|sku|skus|iban|vat)\b")
NO_RECORD = re.compile(r"[0-9a-f]{16,}(-\d+)?|\?")
"""Matches a key that means nothing to a person, such as a hash."""
FILE_NAME = re.compile(r"\.(?:[A-Za-z]\w{1,6}|\d{3})\b(?! [A-Z]{3})")
"""Matches a record that is a place in a file, by the ending of the file's name."""


@dataclass(frozen=True)
class SourceNames:
    """What the sources are, in the workspace that a page or a mail is about."""

    kinds: Mapping[str, str] = field(default_factory=dict)
    """The kind of each copy of a built-in source. A source of the user's has an empty one, whatever its name."""
    labels: Mapping[str, str | None] = field(default_factory=dict)

    @staticmethod
    def of(workspace: Workspace, config: Config | None = None) -> "SourceNames":
        sources, own = (config or workspace.config).sources, {}
        with suppress(SettingError):
            own = {name: "" for name, source in workspace.project.sources.items() if not source.domain}
        return SourceNames(own | sources.copies, {name: each.label for name, each in sources.by_name.items()})


NAMES = ContextVar("names", default=SourceNames())  # noqa: B039


@contextmanager
def naming(workspace: Workspace) -> Iterator[None]:
    """Within this, sources are named as that workspace has them."""
    token = NAMES.set(SourceNames.of(workspace))
    try:
        yield
    finally:
        NAMES.reset(token)


def built_in(source: str) -> Source | None:
    """The source of Starloom's that has this name, or that it is a copy of."""
    return starloom_project().sources.get(NAMES.get().kinds.get(source, source))


def labels_of(source: str, table: str = "") -> Labels:
    """The labels of one of Starloom's sources, or of one of its tables. The user's own have none."""
    if not (described := built_in(source)):
        return Labels()
    return next((each.labels for each in described.only(table).tables), Labels()) if table else described.labels


@cache
def mart_labels() -> dict[str, dict[str, Any]]:
    """The meta of each of Starloom's models, which can have a `label`, a `note` and the `first_columns` to show."""
    return {model["name"]: model.get("config", {}).get("meta", {}) for model in starloom_project().declared("models")}


def place(source: str, table: str = "") -> str:
    """A source and one of its tables, such as "Budget: travel costs". Those of one kind go by their names too."""
    kinds, own_label = NAMES.get().kinds, NAMES.get().labels.get(source)
    name = own_label or labels_of(source).name or source.replace("_", " ").capitalize()
    if kinds.get(source) or source in kinds.values():
        name = f"{labels_of(source).name} ({own_label or source})"
    part = labels_of(source, table).name if table else ""
    if part is None:
        part = "" if table == source else table.replace("_", " ")
    return f"{name}: {part}" if part else name


def label(name: str) -> str:
    """The name of a column or a mart, such as Order ID for order_id, or Visits for fct_visits."""
    words = mart_labels().get(name, {}).get("label") or re.sub("^(fct|dim)_", "", name).replace("_", " ")
    return ABBREVIATIONS.sub(lambda word: word[0].upper(), sentence(words))


def sentence(text: str) -> str:
    """The text with a capital at its start, unless its first word is the name of a file."""
    return text if "." in text.partition(" ")[0].rstrip(".") else text[:1].upper() + text[1:]


def moment(time: str | datetime | None) -> str:
    """A time, or its ISO text, in this machine's time zone: 31 Jan 2025, 09:30 CET."""
    if not time:
        return ""
    local = (datetime.fromisoformat(time) if isinstance(time, str) else time).astimezone()
    return f"{local.day} {local:%b %Y, %H:%M %Z}"


@dataclass
class OwnerWording(Wording):
    """Words messages for an owner."""

    named: Collection[str]
    """The source and the place, if the page has named them already. A message then does not start with them."""

    def template(self, message: Message) -> str:
        template = joined(message.entry.text, message.entry.owner)
        for name, lead in (("source", "{source}: "), ("place", "{place}, ")):
            if message.facts.get(name) in (None, *self.named):
                template = template.removeprefix(lead)
        return template

    def fact(self, name: str, value: Any) -> Any:
        if isinstance(value, list):
            return [self.fact(name.removesuffix("s"), each) for each in value]
        match name, value:
            case (("source" | "table"), str()):
                return place(*value.split(".", 1))
            case (("file" | "place"), str()):
                return uploads.without_folder(value)
            case "time", str():
                return moment(value)
        return value


def for_an_owner(message: Message | str, *named: str) -> str:
    return OwnerWording(named).words(message) if isinstance(message, Message) else message


@dataclass(frozen=True)
class WordedProblem:
    source: str
    table: str
    message: Message
    where: str
    record: str
    reason: str
    detail: str

    def has(self, words: list[str]) -> bool:
        text = f"{self.source} {self.table} {self.where} {self.reason} {self.record}. {self.detail}".casefold()
        return all(word.casefold() in text for word in words)


def worded(problem: Problem) -> WordedProblem:
    message, record = problem.message, problem.record or ""
    if not problem.table or NO_RECORD.fullmatch(record):
        record = ""
    elif FILE_NAME.search(record) or message.facts.get("place") == record:
        record = uploads.without_folder(record)
    elif record:
        record = f"{labels_of(problem.source, problem.table).record or label(problem.table)} {record}"
    reason = "Cannot be read" if problem.is_staleness else sentence(problem.reason)
    detail = sentence(for_an_owner(message, problem.source, problem.record))
    return WordedProblem(problem.source, problem.table, message, place(*problem[:2]), record, reason, detail)
