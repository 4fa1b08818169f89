"""The hash of a packed row, as the server computes it for a checksum, and as it is computed here for raw to store."""

import hashlib
from array import array
from functools import cache
from zlib import crc32

import pyarrow as pa

GROUP = 10_000
"""The digits of a number are looked up four at a time."""


def hash_sql(row_sql: str, *, keyless: bool) -> str:
    """The CRC32 of the digits of the row's CRC32, or for a table with no key 60 bits of MD5.

    A plain CRC32 is linear, so paired edits could cancel out in a sum.
    """
    if keyless:
        return f"cast(conv(left(md5({row_sql}), 15), 16, 10) as unsigned)"
    return f"crc32(crc32({row_sql}))"


def row_hashes(rows: list[bytes], *, keyless: bool) -> pa.Array:
    """What hash_sql gives for each row. It is computed here so that the server packs a row only once."""
    if keyless:
        digests = (hashlib.md5(row, usedforsecurity=False).hexdigest() for row in rows)
        return pa.array([int(digest[:15], 16) for digest in digests], pa.int64())
    inner = array("q", map(crc32, rows))
    return crc32_of_digits(pa.Array.from_buffers(pa.int64(), len(inner), [None, pa.py_buffer(inner)]))


def crc32_of_digits(numbers: pa.Array) -> pa.Array:
    """The CRC32 of each 32-bit number's decimal digits, in a tenth of the time that a call for each would take.

    For texts of one length CRC32 is linear, so a number's is the XOR of table entries for its groups of digits.
    """
    import pyarrow.compute as pc

    short, high, middle, low = _tables()
    upper = pc.divide(numbers, GROUP)
    highest = pc.divide(upper, GROUP)
    middle_digits = pc.subtract(upper, pc.multiply(highest, GROUP))
    low_digits = pc.subtract(numbers, pc.multiply(upper, GROUP))
    # Each of these stands for the number with its last four digits zeroed.
    of_nine_or_more = pc.bit_wise_xor(high.take(highest), middle.take(middle_digits))
    of_five_to_eight = short.take(pc.add(middle_digits, GROUP))
    without_low = pc.if_else(pc.equal(highest, 0), of_five_to_eight, of_nine_or_more)
    return pc.if_else(pc.equal(upper, 0), short.take(low_digits), pc.bit_wise_xor(without_low, low.take(low_digits)))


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
