"""How a request fails."""

from loaders.errors import FaultError
from loaders.messages import Message


class RequestError(FaultError):
    """A failure with an HTTP status of its own. Any other is answered with 409."""

    def __init__(self, code: str | Message, /, status: int, **facts: object) -> None:
        super().__init__(code, **facts)
        self.status = status
