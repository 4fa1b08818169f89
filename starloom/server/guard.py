"""The checks on every request: an allowed Host, no cross-site origin, a valid password, and a small body."""

import base64
import hashlib
import os
import re
import secrets
from pathlib import Path
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as Event

from loaders.messages import Message
from loaders.resources import read_data
from starloom.common.atomic import write_whole
from starloom.server.carte import web_result

MAX_BODY_BYTES = 64 * 1024
UPLOADS = "/uploads"
"""The one path whose body may be larger. Its handler streams it to disk, under a limit of its own."""
LOOPBACK = {"127.0.0.1", "localhost", "::1"}
# The addresses that mean "listen on every interface". They are not names of the server.
WILDCARD_ADDRESSES = {"0.0.0.0", "::"}
SECURITY_HEADERS = read_data(__file__, "guard.yml").headers


class Login:
    """The server's one user and password.

    The password is STARLOOM_PASSWORD. Without that, one is generated and printed once, and its hash is kept in a file.
    """

    def __init__(self, digest_file: Path) -> None:
        self.user = os.environ.get("STARLOOM_USER") or "admin"
        password = os.environ.get("STARLOOM_PASSWORD")
        if not password and not digest_file.exists():
            # The password is long and random, so an unsalted hash of it is safe to keep.
            generated = secrets.token_urlsafe(18)
            write_whole(digest_file, _digest(generated.encode()))
            print(f"Sign in as {self.user} with this password, which is shown only now: {generated}", flush=True)
        elif not password:
            print(f"Sign in as {self.user}. For a new password, delete {digest_file} and start again.", flush=True)
        self.digest = _digest(password.encode()) if password else digest_file.read_text().strip()

    def accepts(self, authorization: str) -> bool:
        """Whether an Authorization header holds this user and password, as HTTP Basic credentials."""
        scheme, _, encoded = authorization.partition(" ")
        try:
            user, _, password = base64.b64decode(encoded).partition(b":")
        except ValueError:
            return False
        is_user = secrets.compare_digest(user, self.user.encode())
        is_password = secrets.compare_digest(_digest(password), self.digest)
        return is_password and is_user and scheme.lower() == "basic"


class Guard:
    """ASGI middleware that refuses a request which fails a check, and adds security headers to every response."""

    def __init__(self, app: ASGIApp, login: Login, hosts: set[str]) -> None:
        self.app, self.login = app, login
        self.hosts = LOOPBACK | ({host.lower() for host in hosts} - WILDCARD_ADDRESSES)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)

        async def send_with_headers(message: Event) -> None:
            if message["type"] == "http.response.start":
                for name, value in SECURITY_HEADERS.items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        refusal = self._refusal(scope["path"], Headers(scope=scope))
        if not refusal and scope["path"] == UPLOADS:
            return await self.app(scope, receive, send_with_headers)
        body, more_body = b"", True
        while more_body and not refusal:
            message = await receive()
            body += message.get("body", b"")
            more_body = message.get("more_body", False)
            if len(body) > MAX_BODY_BYTES:
                refusal = Message("body_too_large", kilobytes=MAX_BODY_BYTES // 1024)
        if refusal:
            response = _error_response(scope["path"], refusal)
            return await response(scope, receive, send_with_headers)

        # Measuring the body has consumed it, so it is replayed to the app.
        unread: list[Event] = [{"type": "http.request", "body": body}]

        async def replay_body() -> Event:
            return unread.pop() if unread else await receive()

        return await self.app(scope, replay_body, send_with_headers)

    def _refusal(self, path: str, headers: Headers) -> Message | None:
        """Why to refuse a request, or None if its headers pass."""
        host = headers.get("host", "").lower()
        if not any(re.fullmatch(rf"\[?{re.escape(name)}\]?(:\d*)?", host) for name in self.hosts):
            return Message("unknown_host")
        if path == "/health":
            return None
        if _is_cross_site(path, host, headers):
            return Message("cross_site_request")
        if not self.login.accepts(headers.get("authorization", "")):
            return Message("wrong_login")
        return None


def _is_cross_site(path: str, host: str, headers: Headers) -> bool:
    """Whether a page of another site may have made the request (CSRF).

    A browser sends the password that it remembers with any page's request. GET is checked too: Carte starts jobs by it.
    """
    fetch_site = headers.get("sec-fetch-site")
    if fetch_site and fetch_site not in ("same-origin", "none"):
        return True
    is_browser = "accept-language" in headers and "Mozilla/5" in headers.get("user-agent", "")
    if not fetch_site and is_browser and path.startswith("/kettle/"):
        # A browser's Carte call must then name this server as its Referer. Over plain HTTP to another machine a browser
        # sends no Sec-Fetch-Site, and a page can withhold its own address.
        return _host_of(headers.get("referer", "")) != host
    return any(_host_of(headers[name]) != host for name in ("origin", "referer") if name in headers)


def _host_of(url: str) -> str:
    """A URL's host and port, or an empty string if the URL is malformed."""
    try:
        return urlsplit(url).netloc.lower()
    except ValueError:
        return ""


def _error_response(path: str, fault: Message) -> Response:
    """A refusal, as XML for a Carte call and as plain text for any other."""
    message, status = str(fault), fault.entry.status
    response = web_result(message, status=status) if path.startswith("/kettle/") else PlainTextResponse(message, status)
    if status == 401:
        response.headers["WWW-Authenticate"] = 'Basic realm="Starloom", charset="UTF-8"'
    return response


def _digest(password: bytes) -> str:
    return hashlib.sha256(password).hexdigest()
