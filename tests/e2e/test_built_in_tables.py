"""Starloom's code reads its own tables, whatever the user's models are called."""

import pytest

from starloom.common.errors import RunError

PAY = "employee_id,first_name,last_name,salary,bonus\n1,A,B,10,\n"


def test_a_model_of_the_users_is_never_taken_for_starlooms(ws):
    def read(table):
        with ws.runner().warehouse.reading_built_in([table]) as db:
            return db.sql(f"select count(*) from {table.partition('.')[2]}").fetchall()

    ws.write("pay.csv", PAY)
    ws.configure(sources={"payroll": {"path": "pay.csv"}})
    ws.run()
    for name in ("dim_employees", "monthly_close", "audit/problems"):
        ws.write(f"models/{name}.sql", "select * from range(5)")
    # Until the next publish, the table of that name is still Starloom's.
    assert read("marts.dim_employees") == [(1,)]

    ws.run()
    for has_a_record in (True, False):
        if not has_a_record:
            (ws.folder / ".starloom/published.json").unlink()
        assert ws.runner().warehouse.built_in("marts.dim_employees") == "marts.starloom_dim_employees"
        assert (read("marts.dim_employees"), read("audit.problems")) == ([(1,)], [(0,)])
        # There is no shop, so Starloom's model is renamed and not built.
        with pytest.raises(RunError) as refused:
            read("marts.monthly_close")
        assert refused.value.message.code == "model_not_published"
