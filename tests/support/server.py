import base64
from contextlib import contextmanager

import httpx

from support.processes import free_port, is_listening, wait_for

LOGIN = ("admin", "correct-horse")


@contextmanager
def serving(ws, password=LOGIN[1], port=None, exit_code=0, program="starloom"):
    """Gives a client that is signed in. Unless the test kills it, the server must end cleanly on SIGTERM."""
    port, log = port or free_port(), ws.folder.parent / "serve.log"
    ws.env["STARLOOM_PASSWORD"] = password
    with log.open("w") as output, ws.start("serve", "--port", str(port), program=program, stdout=output) as process:
        try:
            wait_for(lambda: process.poll() is not None or is_listening(port))
            with httpx.Client(base_url=f"http://127.0.0.1:{port}", auth=LOGIN, timeout=120, trust_env=False) as client:
                client.process, client.log = process, log
                client.get("/health")
                yield client
        finally:
            process.terminate()
    assert process.returncode == exit_code and "Traceback" not in log.read_text(), log.read_text()


def finished(client, run_id):
    def run():
        found = client.get(f"/api/runs/{run_id}").json()
        return found if found["status"] not in ("waiting", "running") else None

    return wait_for(run)


def idle(client):
    """Waits until no run is under way, and gives the newest."""

    def newest():
        runs = client.get("/api/runs").json()
        return all(run["status"] not in ("waiting", "running") for run in runs) and runs[0]

    return wait_for(newest, 180)


class Owner:
    """Someone who has only the console, in a browser."""

    def __init__(self, page, client):
        self.page, self.client = page, client
        page.set_default_timeout(120_000)
        page.set_extra_http_headers({"Authorization": "Basic " + base64.b64encode(":".join(LOGIN).encode()).decode()})
        page.on("dialog", lambda dialog: dialog.accept())

    def opens(self, path):
        return self.page.goto(str(self.client.base_url.join(path)))

    def follows(self, link):
        with self.page.expect_navigation():
            self.page.get_by_role("link", name=link).first.click()

    def presses(self, button, within=None):
        """Presses a button that leads to a page."""
        with self.page.expect_navigation():
            (within or self.page).get_by_role("button", name=button, exact=True).first.click()

    def is_refused(self, button):
        """Presses a button, and gives the advice that appears in its form."""
        self.page.get_by_role("button", name=button, exact=True).click()
        return self.page.locator("output.bad").inner_text()

    def uploads(self, name, content):
        self.page.locator("[type=file]").first.set_input_files(
            {"name": name, "mimeType": "text/plain", "buffer": content}
        )
        self.presses("Upload and preview")

    def fills(self, form, **fields):
        for name, value in fields.items():
            self.page.locator(f"form{form} [name={name}]").fill(str(value))

    def sees(self, text):
        self.page.get_by_text(text).first.wait_for()

    def waits_for_the_run(self):
        """Gives the run once the overview, which is open, has caught up with it by itself."""
        run = idle(self.client)
        self.page.locator("#under-way").wait_for(state="detached")
        return run

    @property
    def text(self):
        return self.page.locator("main").inner_text()

    @property
    def rows(self):
        return [row.split("\t") for row in self.page.locator("tbody tr").all_inner_texts()]
