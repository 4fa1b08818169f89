"""The calls of Pentaho's Carte server, by which APEX pages, PL/SQL jobs and Airflow start work."""

import asyncio
import base64
import gzip
import re
from collections.abc import Mapping
from typing import Any
from xml.etree.ElementTree import Element, SubElement, tostring

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import RedirectResponse

from starloom.history.runs import Run
from starloom.server import api
from starloom.server.queue import QueuedRun
from starloom.server.service import Form, Served, Service

router = APIRouter(prefix="/kettle", include_in_schema=False)

STATES = {"waiting": "Waiting", "running": "Running", "failed": "Finished (with errors)", "stopped": "Stopped"}
NOT_XML = re.compile("[^\t\n\r -\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


@router.api_route("/{call}", methods=["GET", "POST"])
@router.api_route("/{call}/", methods=["GET", "POST"])
async def answer(service: Served, request: Request, form: Form, call: str) -> Response:
    given = dict(request.query_params) | form
    try:
        if call == "executeTrans":
            return await _wait_for(service, await run_in_threadpool(api.start, service, _name(given, "trans")))
        return await run_in_threadpool(_answer_at_once, service, call, given)
    except HTTPException as error:
        # Carte reports an unknown run with 200 in these three.
        is_soft = error.status_code == 404 and call in ("transStatus", "stopJob", "stopTrans")
        return web_result(error.detail, status=200 if is_soft else error.status_code, is_ok=False)


async def _wait_for(service: Service, queued: QueuedRun) -> Response:
    while not queued.done.is_set():
        if service.is_ending():
            raise HTTPException(500, "The server is shutting down.")
        await asyncio.sleep(0.05)
    run = queued.record
    return web_result(run.message or "Finished", run.id, status=200 if run.is_successful else 500)


def _answer_at_once(service: Service, call: str, given: dict[str, str]) -> Response:
    match call:
        case "executeJob" | "runJob":
            return web_result("Job started", api.start(service, _name(given, "job")).record.id)
        case "jobStatus" | "transStatus":
            kind, first_line = call.removesuffix("Status"), given.get("from", "")
            run = _find(service, given)
            return _xml(
                f"{kind}status", _status(kind, run, int(first_line) if re.fullmatch("[0-9]{1,9}", first_line) else 0)
            )
        case "stopJob" | "stopTrans":
            return web_result("Stopped", api.stop_run(service, _find(service, given).id or 0).id)
        case "status" if given.get("xml", "").upper() != "Y":
            return RedirectResponse("/", 303)
        case "status":
            runs = [run for run in service.history.runs(100) if run.job]
            lists = {
                f"{kind}statuslist": [(f"{kind}status", _status(kind, run, len(run.log))) for run in runs]
                for kind in ("job", "trans")
            }
            return _xml("serverstatus", {"statusdesc": "Online"} | lists)
    raise HTTPException(404, "There is no such call.")


def _name(given: dict[str, str], parameter: str) -> str:
    """The last part of what Carte takes for a path. It is never opened."""
    name = re.sub(r"(?i)\.(ktr|kjb)$", "", re.split(r"[/\\]", given.get(parameter, "").strip())[-1])
    if not name:
        raise HTTPException(400, f"The parameter {parameter} is missing.")
    return name


def _find(service: Service, given: dict[str, str]) -> Run:
    if run_id := given.get("id", "").strip():
        run = service.history.run(int(run_id)) if re.fullmatch("[0-9]{1,18}", run_id) else None
    else:
        run = service.history.last(_name(given, "name"))
    if not run or (given.get("name") and run.job != _name(given, "name")):
        raise HTTPException(404, "There is no run with that name and id.")
    return run


def _status(kind: str, run: Run, first_line: int) -> dict[str, Any]:
    log = base64.b64encode(gzip.compress("".join(f"{line}\n" for line in run.log[first_line:]).encode())).decode()
    return {
        f"{kind}name": run.job,
        "id": run.id,
        "status_desc": STATES.get(run.status, "Finished"),
        # Airflow's operators fail their task on any text here.
        "error_desc": run.message if run.status == "failed" else "",
        "logging_string": f"<![CDATA[{log}]]>",
        "first_log_line_nr": min(first_line, len(run.log)),
        "last_log_line_nr": len(run.log),
        "result": {
            "lines_read": run.total("read"),
            "lines_written": run.changed,
            "lines_rejected": run.total("failed"),
            "nr_errors": int(run.status == "failed"),
            "result": "Y" if run.is_successful else "N",
        },
    }


def web_result(message: str, run_id: int | None = None, *, status: int = 200, is_ok: bool = True) -> Response:
    return _xml(
        "webresult", {"result": "OK" if is_ok and status == 200 else "ERROR", "message": message, "id": run_id}, status
    )


def _xml(name: str, content: Mapping[str, Any], status: int = 200) -> Response:
    def fill(element: Element, value: object) -> Element:
        if isinstance(value, dict | list):
            for tag, inner in value.items() if isinstance(value, dict) else value:
                fill(SubElement(element, tag), inner)
        elif value is not None:
            element.text = NOT_XML.sub("\ufffd", str(value))
        return element

    return Response(
        tostring(fill(Element(name), content), "utf-8", xml_declaration=True), status, media_type="text/xml"
    )
