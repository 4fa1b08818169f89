"""The address of a database, as the fields of a form. It takes no options: some of them run SQL, or read a file."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self
from urllib.parse import quote

from loaders.errors import SettingError
from loaders.urls import NO_ENCRYPTION, URL_PARTS, parse_url
from starloom.workspace.folder import Workspace

PORTS = {"mysql": 3306, "postgresql": 5432}
HOST = r"\w[\w.-]*|\[[0-9a-fA-F:]+\]"
DATABASE = r"[^/?@%{}\0-\x1f]+"
CONTROL_CHARACTER = re.compile(r"[\0\r\n]")


@dataclass(frozen=True)
class DatabaseAddress:
    kind: str
    host: str
    port: int
    database: str
    user: str
    is_unencrypted: bool
    typed_password: str = field(default="", repr=False, compare=False)
    stored_secret: str = field(default="", repr=False, compare=False)
    """What starloom.yml has in the place of the password."""

    @classmethod
    def of_source(cls, workspace: Workspace, name: str) -> Self | None:
        """The address in starloom.yml, if the form can express it. No variable is filled in."""
        text = workspace.config.sources.url_of(name)
        url, written = parse_url(text), URL_PARTS.match(text)
        if not url or not written or url.kind not in PORTS:
            return None
        if url.driver or url.query not in ("", NO_ENCRYPTION[url.kind]):
            return None
        host = f"[{url.host}]" if written["ipv6"] else url.host
        patterns = {HOST: host, DATABASE: written["database"], "[^@{}]+": written["user"]}
        if not all(re.fullmatch(pattern, part or "") for pattern, part in patterns.items()):
            return None
        server = (url.kind, host, url.port or PORTS[url.kind])
        return cls(*server, url.database, url.user, bool(url.query), stored_secret=written["password"] or "")

    @classmethod
    def from_form(cls, form: Mapping[str, str], stored: "DatabaseAddress | None") -> Self:
        """The address that was typed. With no password, it keeps that of `stored`, but only on the same server."""
        kind, host, port, database, user = (
            form.get(name, "").strip() for name in ("kind", "host", "port", "database", "user")
        )
        password = form.get("password", "")
        checks = {
            "form_database_kind": kind in PORTS,
            "form_database_host": re.fullmatch(HOST, host),
            "form_database_port": not port or (re.fullmatch("[0-9]{1,5}", port) and 0 < int(port) < 2**16),
            "form_database_name": re.fullmatch(DATABASE, database),
            "form_database_user": user,
            "form_database_login_lines": not CONTROL_CHARACTER.search(user + password),
        }
        if failed := next((code for code, holds in checks.items() if not holds), None):
            raise SettingError(failed)
        address = cls(kind, host, int(port or PORTS[kind]), database, user, "unencrypted" in form, password)
        if not password and stored and stored.stored_secret:
            if address.server != stored.server:
                raise SettingError("form_password_again")
            return replace(address, stored_secret=stored.stored_secret)
        if not password and kind == "postgresql":
            # Its driver would send one that it finds on this machine.
            raise SettingError("form_password_needed")
        return address

    @property
    def server(self) -> tuple[str, str, int, bool]:
        return self.kind, self.host.lower(), self.port, self.is_unencrypted

    def url(self, variable: str = "") -> str:
        """The URL to connect with. With the ${VARIABLE} that holds the typed password, the URL to store."""
        secret = variable or quote(self.typed_password, safe="") or self.stored_secret
        login = quote(self.user, safe="") + (f":{secret}" if secret else "")
        query = f"?{NO_ENCRYPTION[self.kind]}" if self.is_unencrypted else ""
        return f"{self.kind}://{login}@{self.host}:{self.port}/{self.database}{query}"
