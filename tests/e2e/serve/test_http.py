import base64
import gzip
import json
import os
import re
import signal
from pathlib import Path
from xml.etree.ElementTree import fromstring

import pytest
from filelock import FileLock
from prometheus_client.parser import text_string_to_metric_families
from support.processes import wait_for
from support.server import finished, serving
from support.workspace import ROOT

START = "/kettle/executeJob/?job=orders"
BROWSER = {"User-Agent": "Mozilla/5.0", "Accept-Language": "en"}


def carte(reply, status=200):
    assert reply.status_code == status, reply.text
    return {element.tag: element.text for element in reversed(list(fromstring(reply.content).iter()))}


def test_everything_but_health_needs_the_password(served):
    paths = served.get("/api/openapi.json").json()["paths"]
    assert {"/api/runs", "/api/runs/{run_id}", "/api/runs/{run_id}/stop"} < set(paths)
    for path in {*paths, "/", "/docs", "/report", "/static/style.css", "/api/openapi.json", START, "/health/"} - {
        "/health"
    }:
        for login in (None, ("admin", "wrong"), ("cluster", "correct-horse")):
            assert served.get(path, auth=login).status_code == 401, path
    assert served.post("/uploads?name=a.csv", content=b"a", auth=None).status_code == 401
    assert served.post("/uploads?name=a.csv", content=b"a", headers={"Origin": "null"}).status_code == 403
    assert served.get("/", auth=None, headers={"Authorization": "Basic !"}).status_code == 401
    assert served.get("/health", auth=None).json() == {"status": "ok"}


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "rebound.example"}, 400),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Referer": "http://other.example/"}, 403),
        (BROWSER, 403),
    ],
)
def test_other_sites_and_names_start_nothing(served, headers, status):
    before = served.get("/api/runs").json()
    assert carte(served.get(START, headers=headers), status)["result"] == "ERROR"
    assert served.get("/api/runs").json() == before


def test_bodies_and_the_queue_have_limits_and_runs_can_be_stopped(served):
    assert served.post("/api/runs", content=iter([b"x" * 70_000])).status_code == 413
    with FileLock(served.ws.folder / ".starloom/lock"):
        first = served.post("/api/runs", json={"job": "orders"}).json()["id"]
        wait_for(lambda: "starloom_runs_waiting 0.0" in served.get("/metrics").text)
        replies = [served.post("/api/runs", json={"job": f"job{number}"}) for number in range(21)]
        assert [reply.status_code for reply in replies] == [202] * 20 + [429]
        assert served.post("/api/runs", json={"job": "job0"}).json()["id"] == replies[0].json()["id"]
        assert carte(served.get("/kettle/jobStatus?name=job0&xml=Y"))["status_desc"] == "Waiting"
        for run_id in [reply.json()["id"] for reply in replies[:20]]:
            assert served.post(f"/api/runs/{run_id}/stop").json()["status"] == "stopped"
        assert carte(served.post("/kettle/stopJob", data={"name": "orders", "id": first}))["result"] == "OK"
    assert carte(served.get("/kettle/jobStatus?name=orders&xml=Y"))["status_desc"] == "Stopped"
    assert finished(served, served.post("/api/runs").json()["id"])["status"] == "unchanged"


def test_carte_stops_a_job_by_its_name_though_another_run_of_it_waits(served):
    with FileLock(served.ws.folder / ".starloom/lock"):
        first = carte(served.get(START))["id"]
        wait_for(lambda: "starloom_runs_waiting 0.0" in served.get("/metrics").text)
        second = carte(served.get(START))["id"]
        assert carte(served.get("/kettle/stopJob?name=orders"))["result"] == "OK"
    assert [finished(served, run_id)["status"] for run_id in (first, second)] == ["stopped", "stopped"]


def test_a_crash_of_the_worker_fails_one_run(served):
    with FileLock(served.ws.folder / ".starloom/lock"):
        run_id = served.post("/api/runs").json()["id"]
        wait_for(lambda: "starloom_runs_waiting 0.0" in served.get("/metrics").text)
        children = " ".join(path.read_text() for path in Path(f"/proc/{served.process.pid}/task").glob("*/children"))
        [worker] = [pid for pid in children.split() if "spawn_main" in Path(f"/proc/{pid}/cmdline").read_text()]
        os.kill(int(worker), signal.SIGKILL)
        assert finished(served, run_id)["status"] == "failed"
    assert finished(served, served.post("/api/runs").json()["id"])["status"] == "unchanged"


def test_the_calls_that_airflow_makes(served):
    served.retail.sql("update ORDER_STATUS set Status = uuid() where OrderID = 1")
    parameters = {"job": "C:\\Pentaho/orders.kjb", "rep": "r", "user": "u", "pass": "hunter2", "level": "Basic"}
    run_id = carte(served.get("/kettle/executeJob/", params=parameters))["id"]
    finished(served, run_id)
    asked = {"name": "orders", "id": run_id, "xml": "Y", "from": 0}
    reply = served.post("/kettle/jobStatus/", data=asked)
    status = carte(reply)
    assert (status["status_desc"], status["error_desc"], status["lines_written"]) == ("Finished", None, "1")
    assert "&lt;![CDATA[" in reply.text and "<result>Y</result>" in reply.text

    def log(status):
        return gzip.decompress(base64.b64decode(re.fullmatch(r"<!\[CDATA\[(.+)\]\]>", status["logging_string"])[1]))

    assert b"Publishing" in log(status)
    assert log(carte(served.post("/kettle/transStatus", data=asked | {"from": status["last_log_line_nr"]}))) == b""
    assert carte(served.get("/kettle/status/?xml=Y"))["statusdesc"] == "Online"
    assert "<h1>Overview" in served.get("/kettle/status", follow_redirects=True).text
    assert "hunter2" not in served.log.read_text()


@pytest.mark.parametrize(
    ("call", "status"),
    [
        ("executeTrans", 400),
        ("executeTrans?trans=/etc/passwd", 404),
        ("runJob?job=%00", 404),
        ("jobStatus", 400),
        ("jobStatus?name=orders&id=x", 404),
        ("transStatus?name=nope", 200),
        ("stopTrans?name=nope", 200),
    ],
)
def test_carte_errors(served, call, status):
    assert carte(served.get(f"/kettle/{call}"), status)["result"] == "ERROR"


def test_a_failed_transformation_is_a_500(served):
    served.retail.sql("rename table SKU to gone")
    try:
        assert (
            "no table 'sku'" in carte(served.post("/kettle/executeTrans", data={"trans": "orders.ktr"}), 500)["message"]
        )
    finally:
        served.retail.sql("rename table gone to SKU")
    assert carte(served.get("/kettle/transStatus?name=orders"))["status_desc"] == "Finished (with errors)"
    assert carte(served.get("/kettle/executeTrans?trans=orders"))["result"] == "OK"


def test_the_grafana_dashboard_asks_for_real_metrics(served):
    families = {family.name: family for family in text_string_to_metric_families(served.get("/metrics").text)}
    exported = {name + "_total" * (family.type == "counter") for name, family in families.items()}
    labels = {label for family in families.values() for sample in family.samples for label in sample.labels}
    targets = [
        target
        for panel in json.loads((ROOT / "monitoring/grafana.json").read_text())["panels"]
        for target in panel["targets"]
    ]
    assert {name for target in targets for name in re.findall(r"starloom_\w+", target["expr"])} == exported
    assert {label for target in targets for label in re.findall(r"\w+", target["legendFormat"])} <= labels
    assert {sample.labels["table"]: sample.value for sample in families["starloom_rows"].samples}["orders"] == 60


def test_without_a_password_one_is_made_and_shown_once(ws):
    ws.configure(sources={})
    with serving(ws, password="") as client:
        password = re.search(r"shown only now: (\S+)", client.log.read_text())[1]
        assert client.get("/", auth=("admin", "")).status_code == 401
        assert "already" in ws.call("serve", "--port", "1", expect=1)
    with serving(ws, password="") as client:
        assert client.get("/", auth=("admin", password)).status_code == 200
        assert password not in client.log.read_text()
    assert not any(password.encode() in path.read_bytes() for path in ws.folder.rglob("*") if path.is_file())
