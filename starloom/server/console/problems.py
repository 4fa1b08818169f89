"""The problems, in an owner's words."""

import re
from dataclasses import dataclass

import duckdb
from fastapi import APIRouter, Response

from loaders.landing.extract import text_batch
from loaders.messages import Message
from starloom.outputs.owner import for_an_owner, label, labels_of, place, sentence
from starloom.server.console.responses import ROWS_PER_PAGE, FileFormat, PageNumber, SearchText, download, render
from starloom.server.service import FreshWorkspace
from starloom.warehouse.base import Warehouse
from starloom.warehouse.problems import Problem, list_problems
from starloom.warehouse.targets import open_warehouse
from starloom.workspace import uploads

router = APIRouter(include_in_schema=False)

NO_RECORD = re.compile(r"[0-9a-f]{16,}(-\d+)?|\?")
"""Matches a key that means nothing to a person, such as a hash."""
FILE_NAME = re.compile(r"\.(?:[A-Za-z]\w{1,6}|\d{3})\b(?! [A-Z]{3})")
"""Matches a record that is a place in a file, by the ending of the file's name."""
SHOWN = ("where", "record", "reason", "detail")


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


@router.get("/problems")
def problems(
    workspace: FreshWorkspace, source: SearchText = "", text: SearchText = "", page: PageNumber = 1
) -> Response:
    warehouse, shown, count, offset = open_warehouse(workspace), [], None, (page - 1) * ROWS_PER_PAGE
    if warehouse.is_published() and text.split():
        found = _search(warehouse, source, text)
        shown, count = found[offset : offset + ROWS_PER_PAGE], len(found)
    elif warehouse.is_published():
        with list_problems(warehouse, source) as result:
            shown = [worded(Problem(*row)) for row in result.limit(ROWS_PER_PAGE, offset).fetchall()]
            count = len(result)
    sources, filters = workspace.config.source_names, {"source": source, "text": text}
    return render("problems", problems=shown, count=count, page=page, sources=sources, filters=filters)


@router.get("/problems.{file_format}")
def download_problems(
    workspace: FreshWorkspace, file_format: FileFormat, source: SearchText = "", text: SearchText = ""
) -> Response:
    found = _search(open_warehouse(workspace), source, text)
    table = text_batch(SHOWN, ([getattr(problem, name) for problem in found] for name in SHOWN))
    with duckdb.connect() as db:
        return download(db.from_arrow(table), "problems", file_format, workspace.private)


def _search(warehouse: Warehouse, source: str, text: str) -> list[WordedProblem]:
    """The problems that have every word of the text, as the page shows them."""
    with list_problems(warehouse, source) as result:
        every_one = (worded(Problem(*row)) for row in result.fetchall())
    return [problem for problem in every_one if problem.has(text.split())]
