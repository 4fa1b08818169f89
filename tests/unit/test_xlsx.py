from datetime import datetime, time, timedelta

import duckdb
import pytest
from openpyxl import load_workbook

from starloom.common.errors import RunError
from starloom.outputs.tabular import write_xlsx

VALUES = {
    "-12.5000::decimal(18,4)": -12.5,
    "0.000000000001::decimal(38,30)": 1e-12,
    "999999999999999": 999_999_999_999_999,
    "(-9223372036854775808)::bigint": "-9223372036854775808",
    "1234567890123456.78": "1234567890123456.78",
    "1e300": 1e300,
    "'nan'::double": "nan",
    "true": True,
    "null::int": None,
    "null::varchar": None,
    "date '2024-02-29'": datetime(2024, 2, 29),
    "date '1899-01-01'": "1899-01-01",
    "timestamp '2024-02-29 23:59:59'": datetime(2024, 2, 29, 23, 59, 59),
    "time '14:30'": time(14, 30),
    "interval 26 hours": timedelta(hours=26),
    "'=1+1'": "=1+1",
    "' <b>&amp; Zoë' || chr(13) || chr(10) || chr(1)": " <b>&amp; Zoë\r\n\ufffd",
    "[1, 2]": "[1, 2]",
}


def test_each_kind_of_value_is_read_back_as_it_was(tmp_path):
    columns = ", ".join(f'{value} as "=c{number}"' for number, value in enumerate(VALUES))
    write_xlsx({"things": duckdb.connect().sql(f"select {columns} from range(2)")}, tmp_path / "a.xlsx")
    header, *rows = load_workbook(tmp_path / "a.xlsx")["things"].iter_rows()
    assert [[cell.value for cell in row] for row in rows] == [list(VALUES.values())] * 2
    assert "f" not in {cell.data_type for cell in (*header, *rows[0])} and header[0].value == "=c0"


@pytest.mark.parametrize(
    ("query", "limit"),
    [("select repeat('x', 32767 + range) from range(2)", "32,767"), ("from range(1048576)", "1,048,575")],
)
def test_what_does_not_fit_is_refused(tmp_path, query, limit):
    with pytest.raises(RunError, match=limit):
        write_xlsx({"things": duckdb.connect().sql(query)}, tmp_path / "a.xlsx")
