"""How a failure reaches the user: as a message and an exit code."""

from loaders.errors import FaultError, LoadError
from loaders.messages import Message

PUBLISHED_WITH_STALE_SOURCES = 3
"""The exit code of a run that published all but the news of its stale sources."""


class RunError(FaultError):
    """The work failed, and the published warehouse is as it was."""


class SourcesError(LoadError):
    """Some sources did not load, and nothing else went wrong."""

    def __init__(self, message: Message, exit_code: int) -> None:
        super().__init__(message)
        self.exit_code = exit_code


def describe(error: BaseException) -> Message:
    """The message for any failure. The text of a bug of ours could hold anything, so only its kind is given."""
    return explain(error) or Message("unexpected_error", kind=type(error).__name__)


def explain(error: BaseException) -> Message | None:
    """The message for a failure that the user can mend. None for a bug of ours."""
    if isinstance(error, FaultError):
        return error.message
    if isinstance(error, KeyboardInterrupt):
        return Message("interrupted")
    if isinstance(error, OSError):
        reason = error.strerror or str(error)
        if error.filename:
            return Message("file_error", reason=reason, file=error.filename)
        return Message("system_error", reason=reason)
    # By name, so that no command imports a database library only to explain a failure.
    if type(error).__module__.lstrip("_").startswith(("duckdb", "sqlite3")):
        if "Could not set lock" in str(error):
            return Message("warehouse_in_use", answer=error)
        return Message("database_error", answer=error)
    return None
