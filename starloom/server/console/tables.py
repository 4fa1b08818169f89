"""Browsing: the list of tables, the rows of one, and their download."""

from dataclasses import asdict
from typing import Annotated

from fastapi import APIRouter, Depends, Response

from starloom.common.errors import RunError
from starloom.outputs import browsing, tabular
from starloom.outputs.browsing import Browser, Selection
from starloom.outputs.owner import label, mart_labels, place
from starloom.outputs.pages.wording import readable
from starloom.server.console.responses import ROWS_PER_PAGE, FileFormat, PageNumber, download, render
from starloom.server.service import FreshWorkspace
from starloom.warehouse.base import Warehouse
from starloom.warehouse.targets import open_warehouse

router = APIRouter(prefix="/tables", include_in_schema=False)


def _browser(workspace: FreshWorkspace, table: str, selection: Annotated[Selection, Depends()]) -> Browser:
    if table not in _titles(warehouse := open_warehouse(workspace)):
        raise RunError("no_such_table")
    return Browser(warehouse, table, selection)


Browsed = Annotated[Browser, Depends(_browser)]


@router.get("")
def tables(workspace: FreshWorkspace) -> Response:
    return render("tables", titles=_titles(open_warehouse(workspace)))


@router.get("/{table}")
def rows(browser: Browsed, page: PageNumber = 1) -> Response:
    count, offset, cells = browser.count(), (page - 1) * ROWS_PER_PAGE, []
    if offset < count:
        with browser.page(offset, ROWS_PER_PAGE) as result:
            texts = tabular.cast_to_text(result).fetchall()
        cells = [list(map(readable, row, browser.types.values())) for row in texts]
    return render(
        "table",
        title=_titles(browser.warehouse)[browser.table],
        note=mart_labels().get(browser.table.removeprefix("marts."), {}).get("note"),
        browser=browser,
        rows=cells,
        count=count,
        page=page,
        filters={name: value for name, value in asdict(browser.selection).items() if value},
    )


@router.get("/{table}/download.{file_format}")
def download_rows(browser: Browsed, file_format: FileFormat) -> Response:
    with browser.rows() as result:
        return download(result, browser.table.partition(".")[2], file_format, browser.warehouse.workspace.private)


def _titles(warehouse: Warehouse) -> dict[str, str]:
    """The tables that can be browsed, each with its title."""
    marts = {table: label(table.removeprefix("marts.")) for table in browsing.marts(warehouse)}
    return marts | {table: place(*names) for table, names in browsing.source_tables(warehouse).items()}
