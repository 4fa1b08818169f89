from random import Random

import pyarrow as pa
import pytest

from loaders.databases.mysql.rows import FIELD_SEPARATOR, NULL, unpack


@pytest.mark.parametrize("width", [1, 3])
def test_any_text_is_unpacked_as_it_was(width):
    chance = Random(width)
    pieces = ["", "\n", "\r", "\r\n", "\x1f", "\0", '"', "\\", ",", "\ufeff", "NULL", "é", "\U0001f600", " "]
    types = {str(place): pa.binary() for place in range(width)}
    for _ in range(300):
        values = [
            [
                None if chance.random() < 0.1 else "".join(chance.choices(pieces, k=chance.randint(0, 3)))
                for _ in range(width)
            ]
            for _ in range(chance.randint(1, 4))
        ]
        rows = [FIELD_SEPARATOR.join(NULL if value is None else value.encode() for value in row) for row in values]
        assert [list(row.values()) for row in unpack(rows, types).to_pylist()] == values


@pytest.mark.parametrize("row", [None, b"1"])
def test_a_row_that_the_server_cut_short_is_refused(row):
    with pytest.raises(ValueError, match="max_allowed_packet"):
        unpack([b"1\xfe2", row], {"a": pa.binary(), "b": pa.binary()})
