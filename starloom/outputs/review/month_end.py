"""Whether a month can go to the accountant, and the workbook that goes with it."""

import tempfile
from datetime import date, datetime
from pathlib import Path
from typing import Any

from loaders.landing.extract import rows_batch
from starloom.common.errors import RunError
from starloom.outputs.owner import label, worded
from starloom.outputs.review import SQL, Review, reviewing
from starloom.outputs.tabular import write_xlsx
from starloom.warehouse.problems import Problem
from starloom.warehouse.state import read_freshness
from starloom.warehouse.targets import open_warehouse
from starloom.workspace.folder import Workspace

SECTIONS = ("Verdict", "Closing", "Sources", "Open items", "Totals")
FIELDS = ("section", "subject", "level", "amount", "currency", "text")


def lines_of(review: Review) -> list[dict[str, Any]]:
    """What there is to say of a month. pages/review/month.txt describes a line."""
    lines, freshness = [], read_freshness(open_warehouse(review.workspace))

    def line(*fields: object, link: str = "", caller: Any = str) -> str:
        lines.append(dict(zip(FIELDS, fields, strict=False), link=link, text=" ".join(caller().split())))
        return ""

    if not review.domains:
        raise RunError("no_figures_by_month")
    review.render("month", line=line, lines=lines, is_behind=freshness.is_behind, now=datetime.now())
    return sorted(lines, key=lambda each: SECTIONS.index(each["section"]))


def workbook(workspace: Workspace, month: date) -> bytes:
    """The month as an xlsx file: a summary, the domains' sheets, and any problems."""
    with reviewing(workspace, "month", month, "workbook.sql") as review:
        db = review.db
        db.register("lines", rows_batch(FIELDS, (map(each.get, FIELDS) for each in lines_of(review))))
        views = sorted(view for view in review.views if view.startswith("sheet_"))
        sheets = {"Summary": db.sql(SQL["summary"]), **{label(view.split("_", 2)[2]): db.table(view) for view in views}}
        problems = (worded(Problem(*row.values())) for row in review.rows("open_problems"))
        if rows := [(each.where, each.record, each.reason, each.detail) for each in problems]:
            sheets["Problems"] = db.from_arrow(rows_batch(("Source", "Record", "Problem", "Detail"), rows))
        with tempfile.TemporaryDirectory(dir=workspace.private) as folder:
            write_xlsx(sheets, path := Path(folder, "month.xlsx"))
            return path.read_bytes()
