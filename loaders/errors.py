"""The errors that a user can mend. Each carries a message, which names the cause and the fix, and never a password."""

import difflib
from collections.abc import Collection

from loaders.messages import Message


class FaultError(Exception):
    """A failure with a message. Give the message, or its code and facts: LoadError("empty_file", file=name)."""

    exit_code = 1

    def __init__(self, code: str | Message, /, **facts: object) -> None:
        self.message = code if isinstance(code, Message) else Message(code, **facts)
        super().__init__(self.message)


class LoadError(FaultError):
    """A source cannot be read, or what it holds must not land."""


class ConnectionLostError(LoadError):
    """The connection broke during a read, so another try may work."""


class NotFoundError(LoadError):
    """A database, or its backup, lacks a declared table or column."""


class SettingError(FaultError):
    """A fault in starloom.yml, or in the YAML that describes a source."""

    exit_code = 2


def unknown(kind: str, name: str, known: Collection[str]) -> Message:
    """The message for a name that is not known. It suggests the nearest known name, or else lists them all."""
    if near := difflib.get_close_matches(name.casefold(), known, n=1):
        return Message("misspelled_name", kind=kind, name=name, nearest=near[0])
    # An odd name is cut at its first colon. If a space or a line break is missing, it can be a URL with a password.
    is_ordinary = name.replace("-", "_").replace(" ", "_").isidentifier()
    shown = name if is_ordinary else name.partition(":")[0] + "..."
    if not known:
        return Message("no_known_name", kind=kind, name=shown)
    return Message("unknown_name", kind=kind, name=shown, known=list(known))
