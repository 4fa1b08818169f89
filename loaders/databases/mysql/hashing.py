"""The hash of a packed row, as the server computes it for a checksum, and as it is computed here for raw to store."""

import hashlib
from typing import Literal
from zlib import crc32

import pyarrow as pa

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
        return pa.array([crc32(b"%d" % each) for each in map(crc32, rows)], pa.int64())
    digest = getattr(hashlib, algorithm)
    return pa.array([int(digest(row, usedforsecurity=False).hexdigest()[:15], 16) for row in rows], pa.int64())
