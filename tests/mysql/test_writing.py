"""The target and exports on MySQL itself, set up as a managed service would be. The tests are those of MariaDB."""

import os

import pytest
from e2e.servers.test_managed_mysql import test_required_keys_schemas_in_latin1_and_a_checked_certificate  # noqa: F401
from e2e.servers.test_sending import *  # noqa: F403
from e2e.servers.test_switching import test_readers_see_all_old_or_all_new  # noqa: F401
from e2e.sync.test_connection import certificate
from support.export_servers import MySQLSchema
from support.mysql import running_mysql

# This server offers TLS.
del test_a_server_on_the_internet_must_offer_tls_unless_the_url_says_so  # noqa: F821

SETTINGS = ("sql_require_primary_key", "sql_generate_invisible_primary_key")


@pytest.fixture(scope="module", params=os.environ.get("MYSQL_VERSIONS", "8.4 9.6").split())
def mariadb(request, tmp_path_factory):
    """It has both settings on, and its own certificate as `ca`."""
    home = tmp_path_factory.mktemp("managed")
    ca = certificate(home, "ca")
    options = (f"--ssl-cert={ca}", f"--ssl-key={ca}", *(f"--{setting}=on" for setting in SETTINGS))
    with running_mysql(request.param, home, *options) as server:
        server.ca = ca
        yield server


@pytest.fixture(params=SETTINGS)
def managed(request, mariadb):
    """With one of the settings alone."""
    [other] = set(SETTINGS) - {request.param}
    mariadb.root.sql(f"set global {other} = off")
    yield mariadb
    mariadb.root.sql(f"set global {other} = on")


@pytest.fixture
def bi(mariadb):
    return MySQLSchema(mariadb)
