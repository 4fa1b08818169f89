"""The problems, in an owner's words."""

import re
from dataclasses import dataclass

import duckdb
from fastapi import APIRouter, Response

from loaders.landing.extract import text_batch
from starloom.outputs.pages.wording import label, place, sentence
from starloom.server.console.advice import Remedy, advise
from starloom.server.console.responses import ROWS_PER_PAGE, FileFormat, PageNumber, SearchText, download, render
from starloom.server.service import FreshWorkspace
from starloom.warehouse.problems import Problem, list_problems
from starloom.warehouse.targets import open_warehouse
from starloom.warehouse.working_file import STALE
from starloom.workspace.folder import Workspace

router = APIRouter(include_in_schema=False)

RECORD_NAMES = {
    "bank.statements": "Account",
    "bank.transactions": "Payment of",
    "opencart.order_product": "Order line",
    "opencart.order_status": "Status",
    "payroll.employees": "Employee",
    "product_costs.costs": "Model",
    "retail.orders": "Order",
    "rates.file": "Rate of",
}
"""What one record of a table is called, where the table's own name will not do."""
STALE_IN_WORDS = "Cannot be read"
NO_RECORD = re.compile(r"[0-9a-f]{16,}(-\d+)?|\?")
"""Matches a record that means nothing to a person, such as a hash."""
PLACE_IN_A_FILE = re.compile(r"\.(?:[A-Za-z]\w{1,6}|940)\b| statement \d+$")
"""Matches a record that names a file, by the ending of its name or by the place of a statement in it."""


@dataclass(frozen=True)
class WordedProblem:
    source: str
    table: str
    where: str
    record: str
    reason: str
    detail: str
    remedies: list[Remedy]


def worded(problem: Problem) -> WordedProblem:
    advice = advise((problem.detail or "").removeprefix(f"{problem.source}: "))
    record = advise(problem.record or "").text
    detail = sentence(advice.text.removeprefix(f"{record}, "))
    if problem.reason == STALE or NO_RECORD.fullmatch(record):
        record = ""
    elif record and not PLACE_IN_A_FILE.search(record):
        # It is a key, and no place in a file.
        record = f"{RECORD_NAMES.get(f'{problem.source}.{problem.table}') or label(problem.table)} {record}"
    reason = STALE_IN_WORDS if problem.reason == STALE else sentence(problem.reason)
    where = place(problem.source, problem.table)
    return WordedProblem(problem.source, problem.table, where, record, reason, detail, advice.remedies)


@router.get("/problems")
def problems(
    workspace: FreshWorkspace, source: SearchText = "", text: SearchText = "", page: PageNumber = 1
) -> Response:
    warehouse, shown, count = open_warehouse(workspace), [], None
    if warehouse.is_published():
        with list_problems(warehouse, source, text, _labels(workspace)) as result:
            rows, count = result.limit(ROWS_PER_PAGE, (page - 1) * ROWS_PER_PAGE).fetchall(), len(result)
        shown = [worded(Problem(*row)) for row in rows]
    return render(
        "problems",
        problems=shown,
        count=count,
        page=page,
        sources=dict.fromkeys([*workspace.config.source_names, *filter(None, [source])]),
        filters={"source": source, "text": text},
    )


@router.get("/problems.{file_format}")
def download_problems(
    workspace: FreshWorkspace, file_format: FileFormat, source: SearchText = "", text: SearchText = ""
) -> Response:
    with list_problems(open_warehouse(workspace), source, text, _labels(workspace)) as result:
        found = [worded(Problem(*row)) for row in result.fetchall()]
    names = ("where", "record", "reason", "detail")
    table = text_batch(names, ([getattr(problem, name) for problem in found] for name in names))
    with duckdb.connect() as db:
        return download(db.from_arrow(table), "problems", file_format, workspace.private)


def _labels(workspace: Workspace) -> dict[tuple[str, str], str]:
    """The words that the page shows for each table, so that a search finds them."""
    labels = {}
    for source in workspace.config.source_names:
        # The problem of a source that cannot be read has no table.
        labels[source, ""] = f"{place(source)} {STALE_IN_WORDS}"
        for table in (each.name for each in workspace.catalog[source].tables):
            labels[source, table] = f"{place(source, table)} {RECORD_NAMES.get(f'{source}.{table}', '')}"
    return labels
