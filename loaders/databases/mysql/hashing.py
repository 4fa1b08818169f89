"""The hash of a packed row, as the server computes it for a checksum, and as it is computed here for raw to store."""

import hashlib
from functools import cache
from typing import Literal
from zlib import crc32

import pyarrow as pa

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
        return crc32_of_digits(pa.array(list(map(crc32, rows)), pa.int64()))
    digest = getattr(hashlib, algorithm)
    return pa.array([int(digest(row, usedforsecurity=False).hexdigest()[:15], 16) for row in rows], pa.int64())


def crc32_of_digits(numbers: pa.Array) -> pa.Array:
    """The CRC32 of each 32-bit number's decimal digits, in a tenth of the time that a call for each would take.

    For texts of one length CRC32 is linear, so a number's is the XOR of table entries for its groups of digits.
    """
    import pyarrow.compute as pc

    short, high, middle, low = _tables()
    zero, group = pa.scalar(0), pa.scalar(GROUP)
    upper = pc.divide(numbers, group)
    highest = pc.divide(upper, group)
    middle_digits = pc.subtract(upper, pc.multiply(highest, group))
    low_digits = pc.subtract(numbers, pc.multiply(upper, group))
    # Each of these stands for the number with its last four digits zeroed.
    of_nine_or_more = pc.bit_wise_xor(high.take(highest), middle.take(middle_digits))
    of_five_to_eight = short.take(pc.add(middle_digits, group))
    without_low = pc.if_else(pc.equal(highest, zero), of_five_to_eight, of_nine_or_more)
    return pc.if_else(pc.equal(upper, zero), short.take(low_digits), pc.bit_wise_xor(without_low, low.take(low_digits)))


@cache
def _tables() -> list[pa.Array]:
    """The CRC32s of short numbers and of round ones, and what a middle or a last group of digits changes in one."""
    groups = range(GROUP)
    tables = (
        [crc32(b"%d" % n) for n in groups] + [crc32(b"%d0000" % n) for n in groups],
        [crc32(b"%d00000000" % n) for n in range(2**32 // GROUP**2 + 1)],
        [crc32(b"%04d0000" % n) ^ crc32(b"00000000") for n in groups],
        [crc32(b"%04d" % n) ^ crc32(b"0000") for n in groups],
    )
    return [pa.array(table, pa.int64()) for table in tables]
