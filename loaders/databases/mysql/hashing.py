"""The hash of a packed row, as the server computes it for a checksum, and as it is computed here for raw to store."""

import hashlib
from functools import cache
from typing import Literal
from zlib import crc32

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

GROUP = 10_000
"""The digits of a number are looked up four at a time."""


Algorithm = Literal["crc32", "md5", "sha256"]
"""The CRC32 of the digits of the row's CRC32, or 60 bits of MD5 or SHA-256.

A plain CRC32 is linear, so paired edits could cancel out in a sum.
"""


def hash_sql(row_sql: str, algorithm: Algorithm) -> str:
    """MySQL's SQL for the hash of a packed row."""
    if algorithm == "crc32":
        return f"crc32(crc32({row_sql}))"
    digest = f"md5({row_sql})" if algorithm == "md5" else f"sha2({row_sql}, 256)"
    return f"cast(conv(left({digest}, 15), 16, 10) as unsigned)"


def row_hashes(rows: list[bytes], algorithm: Algorithm) -> pa.Array:
    """What hash_sql gives for each row. It is computed here so that the server packs a row only once."""
    if algorithm == "crc32":
        return pa.array(crc32_of_digits(np.fromiter(map(crc32, rows), np.int64, len(rows))))
    digest = getattr(hashlib, algorithm)
    return pa.array([int(digest(row, usedforsecurity=False).hexdigest()[:15], 16) for row in rows], pa.int64())


def crc32_of_digits(numbers: NDArray[np.int64]) -> NDArray[np.int64]:
    """The CRC32 of each 32-bit number's decimal digits, in a tenth of the time that a call for each would take.

    For texts of one length CRC32 is linear, so a number's is the XOR of table entries for its groups of digits.
    """
    short, high, middle, low = _tables()
    upper, low_digits = np.divmod(numbers, GROUP)
    highest, middle_digits = np.divmod(upper, GROUP)
    # This stands for the number with its last four digits zeroed.
    without_low = np.where(highest == 0, short[middle_digits + GROUP], high[highest] ^ middle[middle_digits])
    return np.where(upper == 0, short[low_digits], without_low ^ low[low_digits])


@cache
def _tables() -> list[NDArray[np.int64]]:
    """The CRC32s of short numbers and of round ones, and what a middle or a last group of digits changes in one."""
    groups = range(GROUP)
    tables = (
        [crc32(b"%d" % n) for n in groups] + [crc32(b"%d0000" % n) for n in groups],
        [crc32(b"%d00000000" % n) for n in range(2**32 // GROUP**2 + 1)],
        [crc32(b"%04d0000" % n) ^ crc32(b"00000000") for n in groups],
        [crc32(b"%04d" % n) ^ crc32(b"0000") for n in groups],
    )
    return [np.array(table, np.int64) for table in tables]
