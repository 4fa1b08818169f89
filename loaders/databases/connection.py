"""The connection to a source database, and its failures in words that hold no password."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import quote

from loaders.errors import ConnectionLostError, LoadError, SettingError

CONNECT_SECONDS = 10


def not_a_url(name: str) -> SettingError:
    return SettingError(
        f"sources.{name}.url is not a URL such as mysql://user:password@host/database."
        " In a password, write @ as %40, / as %2F and : as %3A."
    )


class SourceConnection(ABC):
    name: str
    place: str
    """Its host, port and database."""
    passwords: list[str]
    failures: tuple[type[Exception], ...]
    """What its driver raises."""

    @abstractmethod
    def is_lost(self, error: Exception) -> bool: ...

    @abstractmethod
    def driver_message(self, error: Exception) -> object:
        """The database's own words."""

    @abstractmethod
    def close(self) -> None: ...

    @contextmanager
    def connecting(self, place: str | None) -> Iterator[None]:
        failures: tuple[type[Exception], ...] = (*self.failures, ValueError)
        try:
            yield
        except (TypeError, AttributeError, NotImplementedError) as error:
            raise SettingError(f"sources.{self.name}.url has an option that its driver lacks: {error}") from None
        except failures as error:
            raise LoadError(
                f"{self.name}: cannot connect to {place}: {self.cause(error)}."
                f" Check the host, port, user, password and database in sources.{self.name}.url."
            ) from None

    @contextmanager
    def errors(self) -> Iterator[None]:
        try:
            yield
        except self.failures as error:
            if self.is_lost(error):
                raise ConnectionLostError(
                    f"{self.name}: the connection was lost on every try: {self.cause(error)}."
                    f" If the server is only slow, raise sources.{self.name}.timeout."
                ) from None
            raise LoadError(f"{self.name}: the database answered: {self.cause(error)}.") from None

    def cause(self, error: Exception) -> str:
        text = str(self.driver_message(error))
        for password in filter(None, self.passwords):
            text = text.replace(password, "***").replace(quote(password, safe=""), "***")
        return text.strip().partition("\n")[0].rstrip(".")
