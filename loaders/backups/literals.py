"""Turns a value as a backup spells it into the text that a live database would give for it."""

import re

from loaders.backups.syntax import SYNTAX, pattern

BINARY_TYPE = re.compile("binary|blob|geom|point|polygon|linestring|vector")
"""The types that land as hexadecimal."""
WORDS = {b"NULL": None, b"TRUE": "1", b"FALSE": "0"}
ESCAPES = {quote: re.compile(rf"\\(.)|{quote}({quote})", re.DOTALL) for quote in "'\""}


def literal_text(literal: bytes, native_type: str, encoding: str) -> str | None:
    """The text of a value in a column of that MySQL type. Raises UnicodeError, or ValueError for an expression."""
    if converted := pattern("converted").fullmatch(literal.rstrip()):
        return literal_text(converted["literal"], "text", "utf-8")
    match = pattern("literal").fullmatch(literal.rstrip())
    if not match:
        raise ValueError("not a literal")
    if match["number"]:
        return match["number"].decode()
    if match["word"]:
        return WORDS[match["word"].upper()]
    if match["bits"] is not None:
        return str(int(b"0" + match["bits"], 2))
    if match["string"]:
        content = _unescaped(match["string"])
    else:
        digits = (match["hex"] or match["quoted_hex"] or b"").decode()
        content = bytes.fromhex("0" * (len(digits) % 2) + digits)
    if native_type == "bit" or (native_type == "bigint" and not match["string"]):
        return str(int.from_bytes(content[-8:]))
    is_binary = BINARY_TYPE.search(native_type) if native_type else match["charset"] == b"binary" or not match["string"]
    return content.hex().upper() if is_binary else content.decode(encoding)


def _unescaped(string: bytes) -> bytes:
    """The bytes between the quotes of a string."""
    quote, content = string[:1], string[1:-1]
    if b"\\" not in content and quote not in content:
        return content
    # As text, since joining millions of pieces of bytes takes ten times the memory.
    escapes, text = ESCAPES[quote.decode()], content.decode("latin-1")
    return escapes.sub(lambda escape: escape[2] or SYNTAX.escapes.get(escape[1], escape[1]), text).encode("latin-1")
