"""`starloom serve`. Schedules, the binlog follower and HTTP callers all ask one queue, which feeds one worker."""

import logging
import pkgutil
import signal
import socket
from contextlib import ExitStack, closing
from importlib import import_module
from pathlib import Path

import uvicorn
from fastapi import Depends, FastAPI
from fastapi.responses import HTMLResponse
from filelock import FileLock, Timeout
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.routing import Route

from starloom.common.domains import domain_modules
from starloom.common.errors import RunError
from starloom.server import api, carte, console, monitoring
from starloom.server.console import responses
from starloom.server.guard import Guard, Login
from starloom.server.service import Service
from starloom.workspace.folder import Workspace

log = logging.getLogger("starloom")


def create_app(service: Service) -> FastAPI:
    # FastAPI's own docs pages load their scripts from a CDN.
    app = FastAPI(title="Starloom", docs_url=None, redoc_url=None, openapi_url="/api/openapi.json")
    app.state.service = service
    pages = (import_module(f"{console.__name__}.{each.name}") for each in pkgutil.iter_modules(console.__path__))
    for module in (api, carte, monitoring, *pages, *domain_modules("console").values()):
        if router := getattr(module, "router", None):
            app.include_router(router, dependencies=[Depends(responses.name_the_sources)])
    for failure in responses.FAILURES:
        app.add_exception_handler(failure, responses.show_failure)
    return app


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise RunError("cannot_serve_there", host=host, port=port, reason=error.strerror) from None


def serve_one_page(page: bytes, listener: socket.socket) -> None:
    """`dbt docs serve` would hand out every file of its folder, also to a web page that points its own name here."""
    app = TrustedHostMiddleware(Route("/", HTMLResponse(page)), ["127.0.0.1", "localhost"])
    uvicorn.Server(uvicorn.Config(app, lifespan="off", log_level="warning")).run([listener])


def serve(folder: Path, host: str, port: int, other_names: list[str]) -> None:
    workspace = Workspace(folder)
    workspace.prepare()
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    # Importing dbt gives the root logger a handler too.
    log.propagate = False
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(workspace.private / "serve.lock", blocking=False))
        except Timeout:
            raise RunError("already_serving") from None
        listener = stack.enter_context(listen(host, port))
        login = Login(workspace.private / "password.sha256")
        service = stack.enter_context(closing(Service(workspace)))
        app = Guard(create_app(service), login, {host, *other_names})
        # No access log, since Carte callers put a password in the query.
        server = uvicorn.Server(uvicorn.Config(app, access_log=False, log_level="warning", timeout_graceful_shutdown=5))
        service.is_ending = lambda: server.should_exit
        # Uvicorn raises the signal again once it has shut down, and then it must not end the process.
        for ending in (signal.SIGTERM, signal.SIGINT):
            signal.signal(ending, lambda *_: setattr(server, "should_exit", True))
        log.info("The console is at http://%s:%d/", f"[{host}]" if ":" in host else host, port)
        service.start()
        server.run([listener])
    log.info("Stopped")
