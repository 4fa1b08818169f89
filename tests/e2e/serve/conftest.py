import pytest
from support.samples import RETAIL
from support.server import serving
from support.workspace import Driver


@pytest.fixture(scope="session")
def served(tmp_path_factory, mariadb):
    """One server for the tests that leave it as they found it. It has run once."""
    retail = mariadb.database(RETAIL + "insert into ORDERS values (3, '<script>throw 1</script>', '=cmd()', null)")
    retail.sql("insert into ORDERS select seq, 'K', 'East', null from seq_4_to_60")
    ws = Driver(tmp_path_factory.mktemp("served") / "workspace")
    jobs = {"orders": {"schedule": "0 0 3 1 1 ?"}, **{f"job{number}": {} for number in range(22)}}
    ws.configure(sources={"retail": {"url": retail.url()}}, jobs=jobs)
    with serving(ws) as client:
        client.ws, client.retail = ws, retail
        assert client.get("/kettle/executeTrans?trans=orders").status_code == 200
        yield client
