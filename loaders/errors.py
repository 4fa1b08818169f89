"""The errors that a user can mend. Each message names the cause and the fix, and never a password."""

import difflib
from collections.abc import Collection

ACCEPT_LOSS = "If it is gone for good, run once with --full-refresh."
"""The advice that ends an error about an optional table or column that was loaded before and is now missing."""


class LoadError(Exception):
    """A source cannot be read, or what it holds must not land."""


class ConnectionLostError(LoadError):
    """The connection broke during a read, so another try may work."""


class SettingError(Exception):
    """A fault in starloom.yml, or in the YAML that describes a source."""


def unknown(kind: str, name: str, known: Collection[str]) -> str:
    """The message for a name that is not known. It suggests the nearest known name, or else lists them all."""
    if near := difflib.get_close_matches(name.casefold(), known, n=1):
        return f"unknown {kind} {name!r}. Did you mean {near[0]!r}?"
    # An odd name is cut at its first colon. If a space or a line break is missing, it can be a URL with a password.
    is_ordinary = name.replace("-", "_").replace(" ", "_").isidentifier()
    shown = name if is_ordinary else name.partition(":")[0] + "..."
    return f"unknown {kind} {shown!r}. " + (f"Known are: {', '.join(known)}." if known else "There are none.")
