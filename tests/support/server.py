from contextlib import contextmanager

import httpx

from support.processes import free_port, is_listening, wait_for

LOGIN = ("admin", "correct-horse")


@contextmanager
def serving(ws, password=LOGIN[1]):
    """Gives a client that is signed in. The server must end cleanly on SIGTERM."""
    port, log = free_port(), ws.folder.parent / "serve.log"
    ws.env["STARLOOM_PASSWORD"] = password
    with log.open("w") as output, ws.start("serve", "--port", str(port), stdout=output) as process:
        try:
            wait_for(lambda: process.poll() is not None or is_listening(port))
            with httpx.Client(base_url=f"http://127.0.0.1:{port}", auth=LOGIN, timeout=120, trust_env=False) as client:
                client.process, client.log = process, log
                client.get("/health")
                yield client
        finally:
            process.terminate()
    assert process.returncode == 0 and "Traceback" not in log.read_text(), log.read_text()


def finished(client, run_id):
    def run():
        found = client.get(f"/api/runs/{run_id}").json()
        return found if found["status"] not in ("waiting", "running") else None

    return wait_for(run)
