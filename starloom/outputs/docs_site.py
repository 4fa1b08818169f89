"""The dbt docs site, as one page."""

from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from starloom.common.errors import RunError
from starloom.common.progress import Progress
from starloom.workspace.folder import Workspace


def docs_file(workspace: Workspace) -> Path:
    return workspace.private / "target" / "static_index.html"


def generate_docs(workspace: Workspace, progress: Progress) -> bytes:
    from starloom.transform.dbt import Dbt

    with workspace.locked(progress):
        workspace.prepare()
        progress.step("Generating the docs")
        Dbt(workspace, progress).invoke("docs", "generate", "--static")
        return docs_file(workspace).read_bytes()


def one_page_server(page: bytes, port: int) -> ThreadingHTTPServer:
    """A web server for one page, on loopback.

    `dbt docs serve` would hand out every file of its folder, also to a web page that points its own name here.
    """

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            if self.path != "/" or self.headers.get("Host", "").split(":")[0] not in ("127.0.0.1", "localhost"):
                self.send_error(404)
                return
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.end_headers()
            self.wfile.write(page)

        def log_message(self, *_: object) -> None:
            pass

    try:
        return ThreadingHTTPServer(("127.0.0.1", port), Handler)
    except OSError as error:
        raise RunError(f"Cannot listen on port {port}: {error.strerror}. Choose another with --port.") from None
