"""Parses the URL of a database, by SQLAlchemy's rules. It does without SQLAlchemy, which takes 0.17 s to import."""

import re
from dataclasses import dataclass, field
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


def location(text: str) -> str:
    """A URL's host:port/database as it is written. Workspaces store a digest of it, so the result must not change."""
    return text.partition("://")[2].rpartition("@")[2].partition("?")[0]
