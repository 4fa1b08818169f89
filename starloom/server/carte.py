"""The HTTP API of Pentaho's Carte server, through which APEX pages, PL/SQL jobs and Airflow start runs."""

import asyncio
import base64
import gzip
import re
from collections.abc import Mapping
from typing import Any
from xml.etree.ElementTree import Element, SubElement, tostring

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import RedirectResponse

from starloom.history.runs import Run, log_lines
from starloom.server import api
from starloom.server.errors import RequestError
from starloom.server.queue import QueuedRun
from starloom.server.service import Form, Served, Service

router = APIRouter(prefix="/kettle", include_in_schema=False)

# Carte's word for each status of a run. Any other status is "Finished".
STATES = {"waiting": "Waiting", "running": "Running", "failed": "Finished (with errors)", "stopped": "Stopped"}
# The calls in which Carte reports an unknown run with HTTP 200, and the error in the body.
CALLS_WITHOUT_404 = ("transStatus", "stopJob", "stopTrans")
# The characters that XML 1.0 cannot hold.
NOT_XML = re.compile("[^\t\n\r -\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


@router.api_route("/{call}", methods=["GET", "POST"])
@router.api_route("/{call}/", methods=["GET", "POST"])
async def answer(service: Served, request: Request, form: Form, call: str) -> Response:
    """Handles any Carte call. executeTrans waits for its run to end, and the others answer at once."""
    parameters = dict(request.query_params) | {name: value for name, value in form.items() if value}
    try:
        if call == "executeTrans":
            queued = await run_in_threadpool(api.start, service, _job_name(parameters, "trans"))
            return await _wait_for(service, queued)
        return await run_in_threadpool(_answer_at_once, service, call, parameters)
    except RequestError as error:
        status = 200 if error.status == 404 and call in CALLS_WITHOUT_404 else error.status
        return web_result(str(error), status=status, is_ok=False)


async def _wait_for(service: Service, queued: QueuedRun) -> Response:
    while not queued.done.is_set():
        if service.is_ending():
            raise RequestError("server_ending", status=500)
        await asyncio.sleep(0.05)
    run = queued.record
    return web_result(str(run.message or "Finished"), run.id, status=200 if run.is_successful else 500)


def _answer_at_once(service: Service, call: str, parameters: dict[str, str]) -> Response:
    match call:
        case "executeJob" | "runJob":
            return web_result("Job started", api.start(service, _job_name(parameters, "job")).record.id)
        case "jobStatus" | "transStatus":
            kind = call.removesuffix("Status")
            from_line = parameters.get("from", "")
            first_line = int(from_line) if re.fullmatch("[0-9]{1,9}", from_line) else 0
            run = _find_run(service, parameters)
            return _xml_response(f"{kind}status", _status_fields(kind, run, first_line))
        case "stopJob" | "stopTrans":
            run = _find_run(service, parameters)
            if not parameters.get("id"):
                # The job's newest run may only be waiting, behind the one that the caller means.
                for other in reversed(service.history.unfinished()):
                    if (other.command, other.job) == (run.command, run.job):
                        api.stop_run(service, other.id or 0)
            return web_result("Stopped", api.stop_run(service, run.id or 0).id)
        case "status" if parameters.get("xml", "").upper() != "Y":
            return RedirectResponse("/", 303)
        case "status":
            runs = [run for run in service.history.runs(100) if run.command == "run" and run.job]
            lists = {
                f"{kind}statuslist": [
                    (f"{kind}status", _status_fields(kind, run, len(log_lines(run.log)))) for run in runs
                ]
                for kind in ("job", "trans")
            }
            return _xml_response("serverstatus", {"statusdesc": "Online"} | lists)
    raise RequestError("no_such_call", status=404)


def _job_name(parameters: dict[str, str], parameter: str) -> str:
    """The job that a parameter names. Carte takes a path there: only its last part counts, and no file is opened."""
    file_name = re.split(r"[/\\]", parameters.get(parameter, "").strip())[-1]
    name = re.sub(r"(?i)\.(ktr|kjb)$", "", file_name)
    if not name:
        raise RequestError("parameter_missing", status=400, parameter=parameter)
    return name


def _find_run(service: Service, parameters: dict[str, str]) -> Run:
    """The run with the given `id`, or else the last run of the job `name`. If both are given, they must agree."""
    if run_id := parameters.get("id", "").strip():
        run = service.history.run(int(run_id)) if re.fullmatch("[0-9]{1,18}", run_id) else None
    else:
        run = service.history.last(_job_name(parameters, "name"))
    if not run or (parameters.get("name") and run.job != _job_name(parameters, "name")):
        raise RequestError("no_matching_run", status=404)
    return run


def _status_fields(kind: str, run: Run, first_line: int) -> dict[str, Any]:
    """A run as Carte's <jobstatus> or <transstatus>, with its log from `first_line` on."""
    lines = log_lines(run.log)
    log_text = "".join(f"{line}\n" for line in lines[first_line:])
    encoded_log = base64.b64encode(gzip.compress(log_text.encode())).decode()
    return {
        f"{kind}name": run.job,
        "id": run.id,
        "status_desc": STATES.get(run.status, "Finished"),
        # Empty unless the run failed, since Airflow's operators fail their task on any text here.
        "error_desc": run.message if run.status == "failed" else "",
        "logging_string": f"<![CDATA[{encoded_log}]]>",
        "first_log_line_nr": min(first_line, len(lines)),
        "last_log_line_nr": len(lines),
        "result": {
            "lines_read": run.total("read"),
            "lines_written": run.changed,
            "lines_rejected": run.total("failed"),
            "nr_errors": int(run.status == "failed"),
            "result": "Y" if run.is_successful else "N",
        },
    }


def web_result(message: str, run_id: int | None = None, *, status: int = 200, is_ok: bool = True) -> Response:
    """Carte's general reply, <webresult>: OK or ERROR, a message, and the id of the run."""
    result = "OK" if is_ok and status == 200 else "ERROR"
    return _xml_response("webresult", {"result": result, "message": message, "id": run_id}, status)


def _xml_response(root_tag: str, content: Mapping[str, Any], status: int = 200) -> Response:
    """An XML document. A dict or a list of (tag, value) pairs becomes child elements, and any other value text."""

    def fill(element: Element, value: object) -> Element:
        if isinstance(value, dict | list):
            children = value.items() if isinstance(value, dict) else value
            for tag, child in children:
                fill(SubElement(element, tag), child)
        elif value is not None:
            element.text = NOT_XML.sub("\ufffd", str(value))
        return element

    document = tostring(fill(Element(root_tag), content), "utf-8", xml_declaration=True)
    return Response(document, status, media_type="text/xml")
