"""The page of a month, which answers "can I hand this to my accountant?", and its workbook."""

from datetime import date, datetime
from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import BeforeValidator

from starloom.outputs.review import month_end, reviewing
from starloom.server.console.responses import MEDIA_TYPES, render
from starloom.server.service import FreshWorkspace

router = APIRouter(prefix="/months", include_in_schema=False)

Month = Annotated[date, BeforeValidator(lambda text: datetime.strptime(text, "%Y-%m"))]


@router.get("")
def show(workspace: FreshWorkspace, month: Month | None = None) -> Response:
    with reviewing(workspace, "month", month) as review:
        return render("month", lines=month_end.lines_of(review), rows=review.rows)


@router.get("/{month}.xlsx")
def download(workspace: FreshWorkspace, month: Month) -> Response:
    content = month_end.workbook(workspace, month)
    return Response(content, headers={"Content-Disposition": "attachment"}, media_type=MEDIA_TYPES["xlsx"])
