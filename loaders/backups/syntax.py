"""The pieces of MySQL's syntax that backups use. syntax.yml describes each."""

import re
from functools import cache

from loaders.resources import read_data

SYNTAX = read_data(__file__, "syntax.yml")


@cache
def regex(name: str) -> bytes:
    """The text of a pattern, with those that it refers to written out."""
    text = re.sub(r"\n *", "", SYNTAX.patterns[name]).replace(" ", r"\s++")
    # Without a branch that never matches, Python before 3.11.5 keeps half of the last try of a repeat.
    text = text.replace(")*+", "|(?!))*+")
    return re.sub(rb"@(\w+)", lambda reference: b"(?:%b)" % regex(reference[1].decode()), text.encode())


@cache
def pattern(name: str) -> re.Pattern[bytes]:
    return re.compile(regex(name), re.DOTALL)


def unquoted(name: bytes) -> str:
    """The identifier that a `name` stands for."""
    text = name.decode(errors="replace")
    return text[1:-1].replace(text[0] * 2, text[0]) if text[0] in '`"' else text
