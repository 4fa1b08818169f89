"""Exports to a database, as a run does them."""

import pytest
from support.export_servers import MySQLSchema, PostgresSchema
from support.mariadb import PASSWORD

from loaders.errors import SettingError
from starloom.common.errors import RunError
from starloom.common.progress import Progress
from starloom.outputs.exports import check_exports
from starloom.setup.remove import plan_removal, remove_source
from starloom.workspace.folder import Workspace

PAY = "employee_id,first_name,last_name,salary,bonus\n1,A,B,1000,\n2,C,D,tbd,\n"
LONG = "how_satisfied_were_you_with_the_delivery_of_your_most_recent_order"


def test_tested_marts_reach_both_servers_until_their_source_is_removed(ws, retail, mariadb, postgres_url, webhook):
    everything, one_model = PostgresSchema(postgres_url), MySQLSchema(mariadb)
    ws.write("pay.csv", PAY)
    ws.write("models/order_count.sql", "select count(*) as orders from {{ ref('status_report') }}")
    ws.write("models/survey.sql", f"select 1 as {LONG}_speed, 2 as {LONG}_care, 3 as why_{LONG}")
    ws.write("models/own.yml", "models: [{name: order_count, columns: [{name: orders, description: All of them.}]}]")
    ws.write("tests/not_lost.sql", "select * from {{ ref('status_report') }} where status = 'Lost'")
    sources = ws.config["sources"] | {"payroll": {"path": "pay.csv"}}
    ws.configure(
        sources=sources, exports=[everything.entry(), one_model.entry(model="dim_employees")], notify=webhook.url
    )
    assert len(ws.run().exports) == 2
    assert everything.tables() == ["dim_employees", "order_count", "problems", "status_report", "survey"]
    speed, care, why, _ = (name for name, _, _ in everything.columns("survey"))
    assert (speed[:54], care[:54], why) == (LONG[:54], LONG[:54], f"why_{LONG}"[:63])
    assert everything.rows("survey", f"{speed}, {care}") == [(1, 2)]
    assert one_model.tables() == ["dim_employees"]
    assert everything.key("status_report") == ["order_id"]
    assert everything.columns("order_count")[0] == ("orders", "bigint", "All of them.")
    assert everything.rows("problems", "source") == [("payroll",)]
    assert ws.run().exports == []

    retail.sql("update ORDER_STATUS set Status = 'Paid'; delete from ORDERS where OrderID = 2")
    everything.sql(f"alter user {everything.name} nologin")
    with pytest.raises(RunError, match=f"published, but the export {everything.name} on 127.0.0.1") as failure:
        ws.run()
    assert everything.name in webhook.received[-1] and PASSWORD not in str(failure.value)
    everything.sql(f"alter user {everything.name} login")
    record = ws.run()
    assert (record.status, len(record.exports)) == ("unchanged", 1)
    assert (everything.rows("status_report", "status"), everything.rows("order_count", "orders")) == (
        [("Paid",)],
        [(1,)],
    )

    retail.sql("update ORDER_STATUS set Status = 'Lost'")
    with pytest.raises(RunError, match="not_lost"):
        ws.run()
    assert everything.rows("status_report", "status") == [("Paid",)]

    (ws.folder / "tests/not_lost.sql").unlink()
    removal = plan_removal(Workspace(ws.folder), "payroll", Progress())
    remove_source(removal, Progress())
    ws.runner().update("remove", removal.sources_to_load)
    assert (everything.tables(), one_model.tables()) == (["order_count", "problems", "status_report", "survey"], [])
    assert ("payroll",) not in everything.rows("problems", "source")
    assert len(Workspace(ws.folder).config.exports) == 1


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ({"url": "postgresql://host/db", "path": "out.csv"}, "either path"),
        ({"url": "postgresql://host/db", "append": True}, "append: does not apply"),
        ({"path": "out.csv"}, "give the model"),
        ({"url": "postgresql://host/db", "model": "nothing"}, "unknown model"),
        ({"url": "sqlite:///bi.db"}, "not a URL such as"),
        ({"url": "mysql://user:top@secret@host/db"}, "write @ as %40"),
        ({"url": "mysql://user:secret@host"}, "give a schema"),
        ({"url": "${NO_SUCH_URL}"}, "needs the environment variable NO_SUCH_URL"),
    ],
)
def test_a_faulty_entry_is_refused_before_the_run(ws, entry, message):
    ws.configure(exports=[entry])
    with pytest.raises(SettingError, match=message) as refusal:
        check_exports(Workspace(ws.folder))
    assert "secret" not in str(refusal.value)
