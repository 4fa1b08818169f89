"""A server target belongs to one workspace. test_sending.py has the same for exports."""

import re
import shutil

import pytest
from support.workspace import Driver

from starloom.common.errors import RunError
from starloom.common.progress import Progress
from starloom.setup.remove import plan_removal, remove_source
from starloom.workspace.folder import Workspace


def with_people(folder, count):
    ws = Driver(folder, sources={"payroll": {"path": "pay.csv"}}, target="mysql")
    ws.write(
        "pay.csv", "employee_id,first_name,last_name,salary,bonus\n" + "".join(f"{n},A,B,1,\n" for n in range(count))
    )
    return ws


def test_the_second_is_refused_until_it_takes_over(tmp_path, mariadb, schema):
    def people():
        return len(mariadb.root.sql(f"select * from {schema}_raw.payroll__employees"))

    def refusal(ws):
        with pytest.raises(RunError, match="Another workspace") as error:
            ws.load()
        return re.search(r"echo (\w+) >> .starloom/take_over", str(error.value))[1]

    first, second = with_people(tmp_path / "first", 5), with_people(tmp_path / "second", 2)
    first.run()
    owner = refusal(second)
    with pytest.raises(RunError, match="Another workspace"):
        remove_source(plan_removal(Workspace(second.folder), "payroll", Progress()), Progress())
    assert people() == 5

    # As 0.2.0 left it.
    mariadb.root.sql(f"drop table {schema}_raw._workspace")
    assert refusal(second) == "unmarked"
    first.load()
    shutil.rmtree(first.folder / ".starloom")
    first.load()
    moved = Driver(first.folder.rename(tmp_path / "moved"))
    (moved.folder / ".starloom/warehouse.duckdb").unlink()
    moved.load()
    assert refusal(with_people(tmp_path / "first", 1)) == owner and people() == 5

    second.write(".starloom/take_over", f"{owner}\n")
    second.run()
    assert refusal(moved) != owner
    assert people() == len(mariadb.root.sql(f"select * from {schema}_marts.dim_employees")) == 2
