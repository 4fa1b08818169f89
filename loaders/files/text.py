"""Turns a file's bytes into text, and makes the problem for an encoding that is a guess."""

import re
from collections.abc import Iterable
from itertools import islice

import chardet

from loaders.errors import LoadError
from loaders.landing.problems import Remark
from loaders.messages import Message

SHOWN_WORDS = 5
NON_ASCII_WORD = re.compile(r"[A-Za-z]{0,20}[^\0-\x7f]+\w{0,20}")


def decode_text(name: str, content: bytes, encoding: str | None) -> tuple[str, str | None]:
    """A file's text, and its encoding if that is a guess. `encoding` is that of a file which is not Unicode."""
    detected = chardet.detect(
        # For the bytes around a SWIFT message and at the end of a DOS file, a short text would be taken for binary.
        content.replace(b"\x01", b" ").replace(b"\x03", b" ").replace(b"\x1a", b" "),
        encoding_era=chardet.EncodingEra.ALL & ~chardet.EncodingEra.MAINFRAME,
        exclude_encodings=["utf-7"],  # Plain ASCII with a + and a - can pass for it.
        max_bytes=len(content) or 1,
        prefer_superset=True,
    )
    guess = (detected["encoding"] or "").lower()
    is_unicode = guess.startswith("utf")
    codec = guess if is_unicode else encoding or guess
    if not codec:
        raise LoadError("not_a_text_file", file=name)
    try:
        text = content.decode(codec).removeprefix("\ufeff")
    except (UnicodeError, LookupError):
        raise LoadError("file_not_in_encoding", file=name, encoding=codec) from None
    return text, None if is_unicode or encoding or text.isascii() else guess


def guessed_encoding(name: str, source: str, guess: str, texts: Iterable[str]) -> Remark:
    """The problem of a file that is not Unicode. It shows the first words of `texts` that depend on the guess."""
    words = (word[:40] for text in texts for word in NON_ASCII_WORD.findall(text))
    sample = list(dict.fromkeys(islice(words, 100)))[:SHOWN_WORDS]
    code = "encoding_guessed_with_sample" if sample else "encoding_guessed"
    return Remark(name, Message(code, source=source, guess=guess, sample=sample))
