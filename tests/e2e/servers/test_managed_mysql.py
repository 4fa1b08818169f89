"""A server as a managed service sets it up. tests/mysql runs this on MySQL itself."""

import pytest
from e2e.sync.test_connection import certificate
from support.export_servers import MySQLSchema
from support.mariadb import PASSWORD, running_mariadb
from support.samples import RETAIL

from loaders import urls
from starloom.common.errors import RunError

LAYERS = ("raw", "staging", "intermediate", "marts", "audit", "state", "build_marts", "build_audit")
TEXT = "Łódź 😀"
SNAPSHOT = """
{% snapshot history %}
{{ config(unique_key='order_id', strategy='check', check_cols=['status']) }}
select order_id, status from {{ ref('status_report') }}
{% endsnapshot %}"""


@pytest.fixture
def managed(tmp_path):
    """It requires a primary key and TLS, and has its own certificate as `ca`."""
    ca = certificate(tmp_path, "ca")
    with running_mariadb(tmp_path, f"--ssl-cert={ca}", f"--ssl-key={ca}") as server:
        server.ca = ca
        server.root.sql("set global innodb_force_primary_key = on")
        yield server


def test_required_keys_schemas_in_latin1_and_a_checked_certificate(ws, managed, monkeypatch, tmp_path):
    retail, bi = managed.database(f"alter schema character set utf8mb4; {RETAIL}"), MySQLSchema(managed)
    name, user = f"{retail.name}house", f"{retail.name}house@'127.0.0.1'"
    retail.sql(f"create user {user} identified by '{PASSWORD}' require ssl; grant all on `{name}\\_%`.* to {user}")
    retail.sql(";".join(f"create schema {name}_{layer} character set latin1" for layer in LAYERS))
    settings = {"PORT": managed.port, "USER": name, "PASSWORD": PASSWORD, "SCHEMA": name, "SSL_CA": managed.ca}
    for key, value in settings.items():
        monkeypatch.setenv(f"STARLOOM_MYSQL_{key}", str(value))
    ws.write("seeds/places.csv", f"place\n{TEXT}\n")
    ws.write("models/labels.sql", f"select '{TEXT}' as label, place from {{{{ ref('places') }}}}")
    ws.write("snapshots/history.sql", SNAPSHOT)
    export = bi.entry() | {"url": f"{bi.url}?ssl_ca={managed.ca}"}
    ws.configure(sources={"retail": {"url": retail.url()}}, target="mysql", exports=[export])

    for status in (TEXT, TEXT.upper()):
        retail.sql(f"update ORDER_STATUS set Status = '{status}' where OrderID = 1")
        ws.run()
        for schema in (f"{name}_marts", bi.name):
            assert retail.sql(f"select status from {schema}.status_report order by order_id") == [(status,), ("New",)]
            assert retail.sql(f"select label, place from {schema}.labels") == [(TEXT, TEXT)]
            assert retail.sql(f"select count(*) from {schema}.history where status = '{status}'") == [(1,)]
    assert ws.builds()["status_report"].rows_rewritten == 1
    assert len(retail.sql(f"select * from {name}_marts.status_report")[0]) == 5

    with monkeypatch.context() as patch:
        patch.setattr(urls, "is_on_the_internet", lambda host: True)
        patch.delenv("STARLOOM_MYSQL_SSL_CA")
        ws.runner().warehouse.marts()
        ws.dbt("run", "--select", "labels")

    for setting, value in (("SSL_CA", certificate(tmp_path, "other")), ("HOST", "localhost")):
        with monkeypatch.context() as patch:
            patch.setenv(f"STARLOOM_MYSQL_{setting}", str(value))
            with pytest.raises(RunError, match="CERTIFICATE_VERIFY_FAILED"):
                ws.run()
            with pytest.raises(RunError, match=r"(?i)certificate"):
                ws.dbt("run", "--select", "labels")


def test_a_target_on_the_internet_must_offer_tls_unless_its_profile_says_so(ws, schema, monkeypatch):
    monkeypatch.setattr(urls, "is_on_the_internet", lambda host: True)
    ws.write("pay.csv", "employee_id,first_name,last_name,salary,bonus\n1,A,B,1000,\n")
    ws.configure(sources={"payroll": {"path": "pay.csv"}}, target="mysql")
    for command in (ws.load, lambda: ws.dbt("run", "--select", "stg_payroll__employees")):
        with pytest.raises(RunError, match=r"offers no TLS.*ssl_disabled: true"):
            command()
    profiles = (ws.folder / "profiles.yml").read_text()
    ws.write("profiles.yml", profiles.replace("type: starloom_mysql", "type: starloom_mysql\n      ssl_disabled: true"))
    assert ws.run().status == "published"
