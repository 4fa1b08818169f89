"""What every request must pass: a known Host, no other site behind it, a password, and a small body."""

import base64
import binascii
import hashlib
import os
import secrets
from pathlib import Path
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from starloom.common.atomic import replacing
from starloom.server.carte import web_result

MOST_BODY_BYTES = 64 * 1024
LOOPBACK = {"127.0.0.1", "localhost", "::1"}
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:;"
    " frame-ancestors 'none'; form-action 'self'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Login:
    def __init__(self, stored: Path) -> None:
        self.user = os.environ.get("STARLOOM_USER") or "admin"
        password = os.environ.get("STARLOOM_PASSWORD")
        if not password and not stored.exists():
            # Long and random, so a plain hash of it is safe to keep.
            generated = secrets.token_urlsafe(18)
            with replacing(stored) as draft:
                draft.write_text(_digest(generated.encode()))
            print(f"Sign in as {self.user} with this password, which is shown only now: {generated}", flush=True)
        elif not password:
            print(f"Sign in as {self.user}. For a new password, delete {stored} and start again.", flush=True)
        self.digest = _digest(password.encode()) if password else stored.read_text().strip()

    def accepts(self, authorization: str) -> bool:
        scheme, _, encoded = authorization.partition(" ")
        try:
            user, _, password = base64.b64decode(encoded).partition(b":")
        except (binascii.Error, ValueError):
            return False
        is_user = secrets.compare_digest(user, self.user.encode())
        return secrets.compare_digest(_digest(password), self.digest) and is_user and scheme.lower() == "basic"


class Guard:
    def __init__(self, app: ASGIApp, login: Login, hosts: set[str]) -> None:
        self.app, self.login = app, login
        self.hosts = LOOPBACK | {host.lower() for host in hosts} - {"0.0.0.0", "::"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                for name, value in HEADERS.items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        refusal = self._refusal(scope["path"], Headers(scope=scope))
        body, more = b"", not refusal
        while more and not refusal:
            message = await receive()
            body, more = body + message.get("body", b""), message.get("more_body", False)
            if len(body) > MOST_BODY_BYTES:
                refusal = 413, f"The body is over the limit of {MOST_BODY_BYTES // 1024} kB."
        if refusal:
            return await _refuse(scope["path"], *refusal)(scope, receive, send_with_headers)
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        return await self.app(scope, receive_again, send_with_headers)

    def _refusal(self, path: str, headers: Headers) -> tuple[int, str] | None:
        host = headers.get("host", "").lower()
        if (host.partition("]")[0][1:] if host.startswith("[") else host.partition(":")[0]) not in self.hosts:
            return 400, "This server does not go by that name. Start it with --allow-host NAME."
        if path == "/health":
            return None
        if _is_cross_site(path, host, headers):
            return 403, "Requests from other sites are refused. Type the address into the browser yourself."
        if not self.login.accepts(headers.get("authorization", "")):
            return 401, "The user or the password is wrong."
        return None


def _is_cross_site(path: str, host: str, headers: Headers) -> bool:
    """A browser sends the password that it remembers with any page's request, and Carte starts jobs by GET."""
    if site := headers.get("sec-fetch-site"):
        if site not in ("same-origin", "none"):
            return True
    # Over plain HTTP to another machine a browser sends no such header, and a page can withhold its address.
    elif path.startswith("/kettle/") and "accept-language" in headers and "Mozilla/5" in headers.get("user-agent", ""):
        return _site(headers.get("referer", "")) != host
    return any(_site(headers[name]) != host for name in ("origin", "referer") if name in headers)


def _site(address: str) -> str:
    try:
        return urlsplit(address).netloc.lower()
    except ValueError:
        return ""


def _refuse(path: str, status: int, message: str) -> Response:
    response = web_result(message, status=status) if path.startswith("/kettle/") else PlainTextResponse(message, status)
    if status == 401:
        response.headers["WWW-Authenticate"] = 'Basic realm="Starloom", charset="UTF-8"'
    return response


def _digest(password: bytes) -> str:
    return hashlib.sha256(password).hexdigest()
