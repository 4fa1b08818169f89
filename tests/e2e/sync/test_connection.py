from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from urllib.parse import quote

import pymysql
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from support.loader import Loader, table
from support.mariadb import running_mariadb
from support.proxy import relaying

from loaders import urls
from loaders.databases.mysql import table as mysql_table
from loaders.databases.mysql.connection import DriverConnection, MySQLConnection
from loaders.errors import LoadError
from loaders.landing import sync
from loaders.options import SourceOptions

BIG = "create table t (id int primary key, v text); insert into t select seq, md5(seq) from seq_1_to_45000"
T = table("id bigint, v varchar")


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    monkeypatch.setattr(sync.sync_source.retry, "sleep", lambda seconds: None)


def test_a_dropped_connection_is_tried_again(mariadb, tmp_path):
    source = mariadb.database(BIG)
    with relaying(source.port) as relay:
        relay.fail_after, relay.failures = 1_000_000, 2
        result = Loader(tmp_path, T, url=source.url(port=relay.port)).load()
    assert (result.inserted, result.succeeded, relay.connections) == (45_000, 45_000, 3)


@pytest.mark.parametrize("stall", [False, True])
def test_retries_end_and_leave_no_short_table(mariadb, tmp_path, monkeypatch, stall):
    source, read_bytes = mariadb.database(BIG), DriverConnection._read_bytes

    def read_without_waiting_out_a_stall(connection, size):
        """The read that the relay will never complete has the source's timeout, which here passes at once."""
        connection.asked = getattr(connection, "asked", 0) + size
        if stall and connection.asked > relay.fail_after * 0.9:
            assert connection._sock.gettimeout() == 120
            connection._sock.settimeout(0.01)
        return read_bytes(connection, size)

    monkeypatch.setattr(DriverConnection, "_read_bytes", read_without_waiting_out_a_stall)
    with relaying(source.port) as relay:
        relay.fail_after, relay.failures, relay.stall = 1_000_000, 99, stall
        loader = Loader(tmp_path, T, url=source.url(port=relay.port), timeout="2m")
        with pytest.raises(LoadError, match="connection was lost.*timed out" if stall else "connection was lost"):
            loader.load()
    assert relay.connections == 3
    assert loader.sql("from duckdb_tables() where table_name = 's__t'") == []


@pytest.mark.parametrize(("engine", "version"), [("InnoDB", 1), ("MyISAM", 2)])
def test_an_order_edited_between_two_tables_is_whole(mariadb, tmp_path, engine, version):
    source = mariadb.database(
        f"create table head (id int primary key, v int) engine {engine}; insert into head values (1, 1);"
        f"create table line (id int primary key, v int) engine {engine}; insert into line values (1, 1)"
    )

    def edit(counts):
        if counts.table == "line" and not counts.read:
            source.sql("update head set v = 2; delete from line; insert into line values (2, 2)")

    tables = [table("id bigint, v bigint", name=name) for name in ("head", "line")]
    loader = Loader(tmp_path, *tables, url=source.url())
    loader.load(edit)
    assert (loader.rows("head"), loader.rows("line")) == ([(1, version)], [(version, version)])


def test_myisam_is_read_in_short_queries_and_only_a_few_times(mariadb, tmp_path, monkeypatch):
    monkeypatch.setattr(mysql_table, "ROWS_PER_READ", 1000)
    source = mariadb.database(BIG.replace("v text)", "v text) engine MyISAM").replace("45000", "5000"))
    passes, read_table = [], sync.read_table

    def never_still(*arguments):
        passes.append(source.sql("update t set v = uuid() where id = 1"))
        return read_table(*arguments)

    monkeypatch.setattr(sync, "read_table", never_still)
    with closing(source.connect()) as admin, admin.cursor() as cursor:
        cursor.execute("set global log_output = 'TABLE', long_query_time = 0, slow_query_log = 1")
        try:
            Loader(tmp_path, T, url=source.url()).load()
        finally:
            cursor.execute("set global slow_query_log = 0")
    own = f"db = '{source.name}' and user_host like 'reader%' and sql_text like '%from `t`%'"
    [(queries, most_rows)] = source.sql(f"select count(*), max(rows_examined) from mysql.slow_log where {own}")
    assert queries > 20 and most_rows <= 1100
    assert len(passes) == sync.MOST_PASSES


def certificate(folder, name):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    subject = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, name)])
    signed = (
        x509.CertificateBuilder(subject, subject, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    (folder / f"{name}.pem").write_bytes(signed.public_bytes(pem) + private)
    return folder / f"{name}.pem"


def test_tls_options_in_the_url(tmp_path, mariadb, monkeypatch):
    own, other = certificate(tmp_path, "own"), certificate(tmp_path, "other")
    script = "create table t (id int primary key, v text); insert into t values (1, 'a')"
    with running_mariadb(tmp_path, f"--ssl-cert={own}", f"--ssl-key={own}") as server:
        source = server.database(script + "; alter user reader@'127.0.0.1' require ssl")
        assert Loader(tmp_path, T, url=source.url()).load().succeeded == 1, "TLS is used wherever the server offers it"
        monkeypatch.setattr(urls, "is_on_the_internet", lambda host: True)
        assert Loader(tmp_path, T, url=source.url()).load().succeeded == 1, "any certificate meets a demand for TLS"
        assert Loader(tmp_path, T, url=f"{source.url()}?ssl_ca={own}").load().succeeded == 1
        assert Loader(tmp_path, T, url=f"{source.url()}?ssl_ca={own}&ssl_verify_identity=true").load().succeeded == 1
        with pytest.raises(LoadError, match="mismatch"):
            Loader(tmp_path, T, url=f"{source.url().replace('127.0.0.1', 'localhost')}?ssl_ca={own}").load()
        with pytest.raises(LoadError, match="CERTIFICATE_VERIFY_FAILED"):
            Loader(tmp_path, T, url=f"{source.url()}?ssl_ca={other}").load()
    monkeypatch.undo()
    with pytest.raises(LoadError, match="SSL"):
        Loader(tmp_path, T, url=f"{mariadb.database(script).url()}?ssl_ca={own}").load()


@pytest.mark.parametrize("password", ["pä€ß", "a#b?c/d:e", "1234"])
def test_a_password_as_people_type_it(mariadb, tmp_path, password):
    source = mariadb.database("create table t (id int primary key, v text); insert into t values (1, 'a')")
    source.sql(f"grant select on *.* to {source.name}@'127.0.0.1' identified by '{password}'")
    place = f"127.0.0.1:{source.port}/{source.name}"
    in_the_login = f"mariadb://{source.name}:{password}@{place}?connect_timeout=5"
    assert Loader(tmp_path, T, url=in_the_login).load().succeeded == 1
    in_the_query = f"mysql+pymysql://{place}?user={source.name}&password={quote(password, safe='')}"
    assert Loader(tmp_path, T, url=in_the_query).load().succeeded == 1


def test_a_server_with_only_an_old_version_of_tls(tmp_path):
    own = certificate(tmp_path, "own")
    old = ("--tls-version=TLSv1.1", "--ssl-cipher=DEFAULT:@SECLEVEL=0")
    with running_mariadb(tmp_path, f"--ssl-cert={own}", f"--ssl-key={own}", *old) as server:
        url = server.database("create table t (id int primary key, v text); insert into t values (1, 'a')").url()
        with pytest.raises(LoadError, match=r"only an old version of TLS.*\?ssl_disabled=true"):
            Loader(tmp_path, T, url=url).load()
        assert Loader(tmp_path, T, url=f"{url}?ssl_disabled=true").load().succeeded == 1


def test_under_a_hosts_time_limit_queries_are_short_or_the_limit_is_named(mariadb, tmp_path, monkeypatch):
    source = mariadb.database(BIG + "; create view slow as select id, v from t where sleep(30) = 0")
    limited = source.url() + "?init_command=set max_statement_time = {}"
    loader = Loader(tmp_path, T, url=limited.format(60))
    loader.load()
    rows_read, query = [], MySQLConnection.query

    def counting_query(connection, statement):
        [(_, before)] = query(connection, "show session status like 'Rows_read'")
        rows = query(connection, statement)
        [(_, after)] = query(connection, "show session status like 'Rows_read'")
        rows_read.append(int(after) - int(before))
        return rows

    source.sql("update t set v = 'new' where id = 44000")
    with monkeypatch.context() as patch:
        patch.setattr(MySQLConnection, "query", counting_query)
        assert loader.changes() == (0, 1, 0)
    assert sum(rows_read) >= 45_000 and max(rows_read) <= mysql_table.ROWS_PER_READ + 1
    with pytest.raises(LoadError, match="The server's max_statement_time is too short"):
        Loader(tmp_path, table("id bigint, v varchar", name="slow"), url=limited.format(0.3)).load()


@pytest.mark.parametrize("scheme", ["mysql", "mysql+mysqlconnector"])
def test_a_server_on_the_internet_must_offer_tls_unless_the_url_says_so(mariadb, tmp_path, monkeypatch, scheme):
    monkeypatch.setattr(urls, "is_on_the_internet", lambda host: True)
    url = scheme + "://" + mariadb.database("create table t (id int primary key, v text)").url().partition("://")[2]
    with pytest.raises(LoadError, match=r"offers no TLS.*\?ssl_disabled=true"):
        Loader(tmp_path, T, url=url).load()
    assert Loader(tmp_path, T, url=f"{url}?ssl_disabled=true").load().method == "whole"


def test_the_binlogs_own_connections_must_have_tls_too(mariadb, monkeypatch):
    monkeypatch.setattr(urls, "is_on_the_internet", lambda host: True)
    monkeypatch.setattr(MySQLConnection, "connecting", lambda self: suppress(pymysql.OperationalError))
    connection = MySQLConnection("s", SourceOptions(url=mariadb.database().url(), changes="binlog"))
    with pytest.raises(pymysql.OperationalError, match="SSL is required"):
        connection.connect()
