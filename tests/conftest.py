import gc
import itertools
import os
import re
import socket

import pytest

pytest.register_assert_rewrite("support")

from support import dbt_caches, warm  # noqa: E402
from support.mariadb import PASSWORD, running_mariadb  # noqa: E402
from support.processes import program  # noqa: E402
from support.samples import RETAIL  # noqa: E402
from support.webhook import webhook as running_webhook  # noqa: E402
from support.workspace import Driver  # noqa: E402

from starloom.common.memory import collect_garbage_less_often  # noqa: E402

SCHEMAS = (f"house{number}" for number in itertools.count())


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI, a test that cannot run has failed."""
    report = yield
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome, report.longrepr = "failed", f"Skipped, which CI=true forbids: {report.longrepr}"
    return report


@pytest.fixture(scope="session", autouse=True)
def caches(tmp_path_factory, request):
    """What makes dbt cheap. It lasts for one run of pytest, and the workers of that run share it."""
    home = tmp_path_factory.getbasetemp()
    dbt_caches.folder = (home.parent if hasattr(request.config, "workerinput") else home) / "dbt-caches"
    dbt_caches.folder.mkdir(exist_ok=True)
    gc.freeze()
    collect_garbage_less_often()
    with warm.servers:
        yield


@pytest.fixture(autouse=True)
def no_name_lookups(monkeypatch):
    """A test that would ask a name server for a host fails instead."""

    def local_only(host, *arguments, **options):
        assert host in (None, "localhost") or re.fullmatch(r"[\d.]+|[\da-fA-F]*:[\w:.]+", host), f"looked up {host}"
        return look_up(host, *arguments, **options)

    look_up = socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", local_only)


@pytest.fixture(scope="session")
def mariadb(tmp_path_factory):
    """Not in UTC, and with a binlog whose row metadata is MariaDB's default."""
    options = ("--default-time-zone=+05:30", "--log-bin=bin", "--binlog-format=ROW", "--server-id=1")
    with running_mariadb(tmp_path_factory.mktemp("mariadb"), *options) as server:
        yield server


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    chromium = program("chromium")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium) as browser:
        yield browser


@pytest.fixture
def page(browser):
    """A page in Chromium, with a profile of its own. A script error, or a request that leaves this machine, fails."""
    faults = []

    def note_request(request):
        if not request.url.startswith(("file:", "data:", "blob:", "http://127.0.0.1:")):
            faults.append(request.url)

    with browser.new_context(viewport={"width": 1200, "height": 900}) as context:
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("request", note_request)
        yield page
    assert not faults


@pytest.fixture
def webhook(monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with running_webhook() as server:
        yield server


@pytest.fixture
def ws(tmp_path):
    return Driver(tmp_path / "workspace")


@pytest.fixture
def retail(ws, mariadb):
    """The smallest domain, configured in `ws`, for tests of the run itself."""
    database = mariadb.database(RETAIL)
    ws.configure(sources={"retail": {"url": database.url()}})
    return database


@pytest.fixture
def schema(mariadb, monkeypatch, ws):
    """The start of the schemas' names for `target: mysql`, whose variables it sets."""
    name = next(SCHEMAS)
    user = f"{name}@'127.0.0.1'"
    mariadb.root.sql(f"create user {user} identified by '{PASSWORD}'; grant all on `{name}\\_%`.* to {user}")
    for key, value in {"PORT": str(mariadb.port), "USER": name, "PASSWORD": PASSWORD, "SCHEMA": name}.items():
        monkeypatch.setenv(f"STARLOOM_MYSQL_{key}", value)
        ws.env[f"STARLOOM_MYSQL_{key}"] = value
    return name
