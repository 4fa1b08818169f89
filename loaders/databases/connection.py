"""The base class of connections to a source database. It turns a driver's errors into messages with no password."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import parse_qsl, quote

from loaders.errors import ConnectionLostError, LoadError, SettingError
from loaders.messages import Message
from loaders.options import SourceOptions
from loaders.urls import NO_ENCRYPTION, Url, must_require_tls, parse_url

CONNECT_SECONDS = 10
"""The longest wait for a connection to open. A shorter `timeout` of the source lowers it."""
NO_TLS = re.compile("server (doesn't support it|does not support SSL)")
"""Matches how PyMySQL and libpq say that a server offers no TLS."""


def source_url(name: str, options: SourceOptions) -> Url:
    """The parsed and checked URL of source `name`."""
    if not (url := parse_url(options.url or "")):
        raise SettingError("not_a_url", source=name)
    if options.changes == "binlog" and not is_for_pymysql(url):
        raise SettingError("binlog_needs_mysql", source=name)
    return url


def is_for_pymysql(url: Url) -> bool:
    return url.kind == "mysql" and url.driver in ("", "pymysql")


class SourceConnection(ABC):
    """An open connection to a source database. A subclass sets these fields and wraps one driver."""

    address: str
    """The database, as host:port/database. Bookmarks store it, so its form must not change."""
    driver_errors: tuple[type[Exception], ...]
    """The exceptions that its driver raises."""

    def __init__(self, name: str, options: SourceOptions) -> None:
        self.name, self.url, self.seconds = name, source_url(name, options), int(options.timeout.total_seconds())
        self.connect_seconds = min(self.seconds, CONNECT_SECONDS)

    @abstractmethod
    def is_lost(self, error: Exception) -> bool:
        """Whether the error means a broken connection, so that another try may work."""

    @abstractmethod
    def driver_message(self, error: Exception) -> object:
        """The database's own message, without what the driver wraps around it."""

    @abstractmethod
    def close(self) -> None: ...

    def advice(self, error: Exception) -> Message | None:
        """What to do about an error whose cause is known better than the driver says it."""
        if NO_TLS.search(str(error)) and must_require_tls(self.url):
            return Message("no_tls", source=self.name, option=NO_ENCRYPTION[self.url.kind])
        return None

    @contextmanager
    def connecting(self) -> Iterator[None]:
        """Turns a failure to connect into an error that says what to check."""
        failures: tuple[type[Exception], ...] = (*self.driver_errors, ValueError)
        try:
            yield
        except (TypeError, AttributeError, NotImplementedError) as error:
            raise SettingError("unknown_url_option", source=self.name, answer=self.cause(error)) from None
        except failures as error:
            advice = self.advice(error) or Message("check_source_address", source=self.name)
            facts = {"source": self.name, "host": self.url.host or self.url.database, "answer": self.cause(error)}
            raise LoadError("cannot_connect_to_source", **facts, advice=advice) from None

    @contextmanager
    def errors(self) -> Iterator[None]:
        """Turns a driver's error into ConnectionLostError, which is retried, or else into LoadError."""
        try:
            yield
        except self.driver_errors as error:
            facts = {"source": self.name, "answer": self.cause(error)}
            if self.is_lost(error):
                raise ConnectionLostError("source_connection_lost", **facts) from None
            raise LoadError("source_database_error", **facts, advice=self.advice(error)) from None

    def cause(self, error: Exception) -> str:
        """The first line of the driver's message, with passwords masked."""
        text = str(self.driver_message(error))
        in_options = (value for key, value in parse_qsl(self.url.query) if key == "password")
        for password in filter(None, [self.url.password, *in_options]):
            text = text.replace(password, "***").replace(quote(password, safe=""), "***")
        return text.strip().partition("\n")[0].rstrip(".")
