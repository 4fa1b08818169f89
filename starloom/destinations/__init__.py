"""The database servers that Starloom writes to, for a target and for an export. base.py has their interface."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pkgutil import resolve_name
from typing import Any

from loaders.databases.connection import NO_TLS
from loaders.messages import Message
from loaders.urls import NO_ENCRYPTION, Url, must_require_tls
from starloom.common.errors import RunError

CLASSES = {"mysql": "mysql.destination:MySQL", "postgresql": "postgres:Postgres", "trino": "trino:Trino"}
"""The class for each kind of URL. A driver may be missing or slow to import, so only the one in use is imported."""


def destination_class(url: Url) -> Any:
    return resolve_name(f"{__name__}.{CLASSES[url.kind]}")


@contextmanager
def connect(url: Url, called: Message | None = None) -> Iterator[Any]:
    """Opens a Destination, as nothing else does. Its failures come out as RunError, which names it as `called`."""
    kind = destination_class(url)
    try:
        destination = kind(url)
        with closing(destination.connection):
            yield destination
    except kind.driver_errors as error:
        if NO_TLS.search(str(error)) and must_require_tls(url):
            raise RunError("server_offers_no_tls", host=url.host, option=NO_ENCRYPTION[url.kind]) from None
        answer = getattr(error, "message", None) or (error.args or [error])[-1]
        raise RunError("server_refused", server=called or kind.title, answer=answer) from None
