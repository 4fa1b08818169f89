"""A private MariaDB on loopback."""

import getpass
import itertools
import shutil
import subprocess
import tempfile
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path
from urllib.parse import quote

import pymysql
import sqlalchemy as sa
from pymysql.constants import CLIENT

from support.processes import free_port, is_listening, program, wait_for
from support.samples import generate

PASSWORD = "s3cr@t/w:rd"


class Database:
    def __init__(self, port, name):
        self.port, self.name = port, name

    def url(self, user="reader", port=None):
        return f"mysql://{user}:{quote(PASSWORD, safe='')}@127.0.0.1:{port or self.port}/{self.name}"

    def connect(self, autocommit=True):
        return pymysql.connect(
            host="127.0.0.1",
            port=self.port,
            user="root",
            database=self.name,
            autocommit=autocommit,
            sql_mode="",
            client_flag=CLIENT.MULTI_STATEMENTS,
            ssl_disabled=True,
        )

    def sql(self, script):
        """Runs the statements, and gives the rows of the last."""
        with closing(self.connect()) as connection, connection.cursor() as cursor:
            cursor.execute(script)
            rows = cursor.fetchall()
            while cursor.nextset():
                rows = cursor.fetchall()
            return list(rows)

    def fill(self, file, size):
        """With the tables that the demo has in that file, such as shop.db."""
        generate(file, size, sa.make_url(f"mysql+pymysql://root@127.0.0.1:{self.port}/{self.name}"))
        return self


class MariaDB:
    def __init__(self, port):
        self.port, self.root = port, Database(port, "mysql")
        self._names = (f"db{number}" for number in itertools.count())

    def database(self, script=""):
        database = Database(self.port, next(self._names))
        self.root.sql(f"create database {database.name}")
        if script:
            database.sql(script)
        return database


def _places(home):
    # A server that starts deletes the temporary tables of any other that shares its tmpdir.
    return ["--no-defaults", f"--tmpdir={home}", f"--datadir={home}/data", f"--user={getpass.getuser()}"]


@cache
def _installed():
    """A folder with the files of a new server, which each server gets a copy of. It goes when this process ends."""
    home = tempfile.TemporaryDirectory()
    options = ["--auth-root-authentication-method=normal", "--skip-test-db", "--innodb-log-file-size=4M"]
    subprocess.run([program("mariadb-install-db"), *_places(home.name), *options], check=True, capture_output=True)
    return home


@contextmanager
def running_mariadb(home, *options, port=None):
    """`reader` may only SELECT, and `replica` may also follow the binlog."""
    daemon, port = program("mariadbd"), port or free_port()
    if not (home / "data").exists():
        shutil.copytree(Path(_installed().name, "data"), home / "data")
    listen = ["--bind-address=127.0.0.1", f"--port={port}", "--socket=socket", "--skip-name-resolve"]
    defaults = ["--character-set-server=utf8mb4", "--innodb-flush-log-at-trx-commit=0"]
    process = subprocess.Popen([daemon, *_places(home), *listen, *defaults, *options], stderr=subprocess.DEVNULL)
    try:
        wait_for(lambda: process.poll() is not None or is_listening(port))
        server = MariaDB(port)
        server.process = process
        for user, grants in (("reader", "select"), ("replica", "select, replication slave, replication client")):
            server.root.sql(f"grant {grants} on *.* to {user}@'127.0.0.1' identified by '{PASSWORD}'")
        yield server
    finally:
        process.kill()
        process.wait()
