"""Parses the URL of a database, by SQLAlchemy's rules. It does without SQLAlchemy, which takes 0.17 s to import."""

import os
import re
import socket
from dataclasses import dataclass, field
from ipaddress import ip_address
from urllib.parse import parse_qsl, unquote

URL_PARTS = re.compile(
    r"""(?P<scheme>[\w+]+)://
    (?: (?P<user>[^:/]*) (?: :(?P<password>[^@]*) )? @ )?
    (?: \[(?P<ipv6>[^/?]+)\] | (?P<host>[^/:?]*) ) (?: :(?P<port>[^/?]*) )?
    (?: /(?P<database>[^?]*) )?
    (?: \?(?P<query>.*) )?""",
    re.VERBOSE | re.DOTALL,
)
"""The parts as they are written. Unlike in a web address, only an @ ends a password, and a # means nothing."""
KIND_ALIASES = {"mariadb": "mysql", "postgres": "postgresql"}
NO_ENCRYPTION = {"mysql": "ssl_disabled=true", "postgresql": "sslmode=disable"}
"""The option by which a URL of each kind does without TLS."""


@dataclass(frozen=True)
class Url:
    """The parts of scheme://user:password@host:port/database?query, decoded. A part that is left out is empty."""

    scheme: str
    user: str
    password: str = field(repr=False)
    host: str
    port: int | None
    database: str
    """For SQLite, the path of the file."""
    query: str = field(repr=False)
    """The options, still encoded."""

    @property
    def kind(self) -> str:
        """The kind of database, such as mysql (for MariaDB too), postgresql or sqlite."""
        name = self.scheme.partition("+")[0]
        return KIND_ALIASES.get(name, name)

    @property
    def driver(self) -> str:
        """The driver that the scheme names, such as pymysql in mysql+pymysql."""
        return self.scheme.partition("+")[2]

    @property
    def options(self) -> dict[str, str]:
        return dict(parse_qsl(self.query))


def parse_url(text: str) -> Url | None:
    """The parts of a URL, or None if the text is not one."""
    if not (match := URL_PARTS.fullmatch(text)):
        return None
    parts = match.groupdict("")
    host, port = parts["ipv6"] or parts["host"], parts["port"]
    if port and not (re.fullmatch("[0-9]{1,10}", port) and int(port) < 2**16):
        return None
    # A further @ is the sign of an unescaped one in the password, whose rest would be taken for the host.
    if "@" in host + parts["database"] and not parts["scheme"].startswith("sqlite"):
        return None
    user, password, database = (unquote(parts[name]) for name in ("user", "password", "database"))
    return Url(parts["scheme"], user, password, host, int(port) if port else None, database, parts["query"])


def must_require_tls(url: Url) -> bool:
    """Whether to tell the driver to insist on TLS: the server is on the internet, and the URL does not settle it."""
    options = url.options
    if url.kind == "postgresql":
        # libpq takes from the environment what the URL leaves out. A stricter mode there must not be overridden.
        is_strict = os.getenv("PGSSLMODE", "").startswith("verify") or options.get("sslrootcert") == "system"
        is_settled = is_strict or bool(options.keys() & {"sslmode", "service"})
        names = options.get("host") or url.host or os.getenv("PGHOST")
        hosts = options.get("hostaddr") or os.getenv("PGHOSTADDR") or names
    else:
        is_disabled = options.get("ssl_disabled", "").lower() in ("true", "1", "yes", "on", "t", "y")
        is_settled = url.kind != "mysql" or is_disabled or "unix_socket" in options
        hosts = options.get("host", url.host)
    return not is_settled and any(map(is_on_the_internet, (hosts or "").split(",")))


def is_on_the_internet(host: str) -> bool:
    """Whether any address of a host is neither loopback nor private. One that cannot be looked up may be."""
    if not host or host.startswith(("/", "@")):
        return False  # A socket of this machine.
    try:
        addresses = [ip_address(found[4][0]) for found in socket.getaddrinfo(host, None)]
    except (OSError, ValueError):
        return True
    return any((getattr(address, "ipv4_mapped", None) or address).is_global for address in addresses)


def location(text: str) -> str:
    """A URL's host:port/database as it is written. Workspaces store a digest of it, so the result must not change."""
    return text.partition("://")[2].rpartition("@")[2].partition("?")[0]
