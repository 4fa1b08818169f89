"""The page of problems, and their download."""

import duckdb
from fastapi import APIRouter, Response

from loaders.landing.extract import rows_batch
from starloom.outputs.owner import WordedProblem, worded
from starloom.server.console.responses import ROWS_PER_PAGE, FileFormat, PageNumber, SearchText, download, render
from starloom.server.service import FreshWorkspace
from starloom.warehouse.base import Warehouse
from starloom.warehouse.problems import Problem, list_problems
from starloom.warehouse.targets import open_warehouse

router = APIRouter(include_in_schema=False)

SHOWN = ("where", "record", "reason", "detail")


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
    table = rows_batch(SHOWN, ([getattr(problem, name) for name in SHOWN] for problem in found))
    with duckdb.connect() as db:
        return download(db.from_arrow(table), "problems", file_format, workspace.private)


def _search(warehouse: Warehouse, source: str, text: str) -> list[WordedProblem]:
    """The problems that have every word of the text, as the page shows them."""
    with list_problems(warehouse, source) as result:
        every_one = (worded(Problem(*row)) for row in result.fetchall())
    return [problem for problem in every_one if problem.has(text.split())]
