"""The HTTP API of Pentaho's Carte server, through which APEX pages, PL/SQL jobs and Airflow start runs."""

import asyncio
import base64
import gzip
import re

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import RedirectResponse

from starloom.common.errors import RunError
from starloom.history.runs import Run, log_lines
from starloom.outputs import pages
from starloom.server import api
from starloom.server.queue import QueuedRun
from starloom.server.service import Form, Served, Service

router = APIRouter(prefix="/kettle", include_in_schema=False)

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
    except RunError as error:
        status = error.message.entry.status
        return web_result(error, status=200 if status == 404 and call in CALLS_WITHOUT_404 else status, is_ok=False)


async def _wait_for(service: Service, queued: QueuedRun) -> Response:
    while not queued.done.is_set():
        if service.is_ending():
            raise RunError("server_ending")
        await asyncio.sleep(0.05)
    run = queued.record
    return web_result(run.message or "Finished", run.id, status=200 if run.is_successful else 500)


def _answer_at_once(service: Service, call: str, parameters: dict[str, str]) -> Response:
    match call:
        case "executeJob" | "runJob":
            return web_result("Job started", api.start(service, _job_name(parameters, "job")).record.id)
        case "jobStatus" | "transStatus":
            kind = call.removesuffix("Status")
            from_line = parameters.get("from", "")
            first_line = int(from_line) if re.fullmatch("[0-9]{1,9}", from_line) else 0
            return _xml_response("run_status", kind, _find_run(service, parameters), first_line)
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
            return _xml_response("server_status", runs)
    raise RunError("no_such_call")


def _job_name(parameters: dict[str, str], parameter: str) -> str:
    """The job that a parameter names. Carte takes a path there: only its last part counts, and no file is opened."""
    file_name = re.split(r"[/\\]", parameters.get(parameter, "").strip())[-1]
    name = re.sub(r"(?i)\.(ktr|kjb)$", "", file_name)
    if not name:
        raise RunError("parameter_missing", parameter=parameter)
    return name


def _find_run(service: Service, parameters: dict[str, str]) -> Run:
    """The run with the given `id`, or else the last run of the job `name`. If both are given, they must agree."""
    if run_id := parameters.get("id", "").strip():
        run = service.history.run(int(run_id)) if re.fullmatch("[0-9]{1,18}", run_id) else None
    else:
        run = service.history.last(_job_name(parameters, "name"))
    if not run or (parameters.get("name") and run.job != _job_name(parameters, "name")):
        raise RunError("no_matching_run")
    return run


def _packed_log(lines: list[str]) -> str:
    """Lines of a log as Carte sends them: gzip in Base64."""
    return base64.b64encode(gzip.compress("".join(f"{line}\n" for line in lines).encode())).decode()


def web_result(message: object, run_id: int | None = None, *, status: int = 200, is_ok: bool = True) -> Response:
    """Carte's general reply, <webresult>: OK or ERROR, a message, and the id of the run."""
    return _xml_response("web_result", is_ok and status == 200, message, run_id, status=status)


def _xml_response(document: str, *arguments: object, status: int = 200) -> Response:
    """The XML that a macro of carte.xml makes."""
    macros = pages.environment.get_template("carte.xml").make_module({"log_lines": log_lines, "packed": _packed_log})
    text = NOT_XML.sub("\ufffd", getattr(macros, document)(*arguments))
    return Response(f"<?xml version='1.0' encoding='utf-8'?>\n{text}", status, media_type="text/xml")
