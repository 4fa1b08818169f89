"""A Trino coordinator and a worker on loopback, with an Iceberg catalog on the local disk."""

import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager, suppress

import pytest
import trino

from support.processes import free_port, wait_for
from support.workspace import ROOT

HOME = ROOT / ".trino/opt/trino-server"
JVM = "-Xmx3G -XX:+UseSerialGC -XX:+ExitOnOutOfMemoryError -Djdk.attach.allowAttachSelf=true -Dfile.encoding=UTF-8"
# On two cores, the optimising compiler takes more time than it saves a test.
JVM += " -XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256M"


class Cluster:
    def __init__(self):
        self.port = free_port()

    def environment(self, schema):
        settings = {"HOST": "127.0.0.1", "PORT": str(self.port), "USER": "starloom", "SCHEMA": schema}
        return {f"STARLOOM_TRINO_{name}": value for name, value in settings.items()}

    def sql(self, query):
        with closing(trino.dbapi.connect("127.0.0.1", self.port, "test", catalog="iceberg")) as connection:
            return [tuple(row) for row in connection.cursor().execute(query).fetchall()]

    def is_up(self):
        with suppress(trino.exceptions.Error, trino.exceptions.HttpError):
            return self.sql("select count(*) from system.runtime.nodes where state = 'active'") == [(2,)]
        return False


def _configure(folder, name, cluster):
    is_coordinator = name == "coordinator"
    files = {
        "jvm.config": JVM.split(),
        "node.properties": [
            "node.environment=test",
            f"node.id={name}",
            "node.bind-ip=127.0.0.1",
            "node.internal-address=127.0.0.1",
        ],
        "config.properties": [
            f"coordinator={str(is_coordinator).lower()}",
            f"http-server.http.port={cluster.port if is_coordinator else free_port()}",
            "http-server.log.enabled=false",
            f"discovery.uri=http://127.0.0.1:{cluster.port}",
            f"plugin.dir={folder}/plugins",
            *(["node-scheduler.include-coordinator=true", "query.max-history=5000"] if is_coordinator else []),
        ],
        "catalog/iceberg.properties": [
            "connector.name=iceberg",
            "iceberg.catalog.type=TESTING_FILE_METASTORE",
            f"hive.metastore.catalog.dir=file://{folder}/lake",
            "iceberg.register-table-procedure.enabled=true",
        ],
    }
    for path, lines in files.items():
        (folder / name / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / name / path).write_text("\n".join(lines) + "\n")


@contextmanager
def running_trino(folder):
    if not HOME.exists():
        pytest.skip("Trino is not installed: make test-trino does that")
    cluster = Cluster()
    for name in ("plugins", "lake"):
        (folder / name).mkdir()
    (folder / "plugins/iceberg").symlink_to(HOME / "plugin/iceberg")
    with ExitStack() as stack:
        nodes = []
        for name in ("coordinator", "worker"):
            _configure(folder, name, cluster)
            launch = [
                sys.executable,
                HOME / "bin/launcher.py",
                "run",
                "--etc-dir",
                folder / name,
                "--data-dir",
                folder / name / "data",
            ]
            log = stack.enter_context((folder / f"{name}.log").open("w"))
            nodes.append(stack.enter_context(subprocess.Popen(launch, stdout=log, stderr=log)))
            stack.callback(nodes[-1].kill)
        wait_for(lambda: any(node.poll() is not None for node in nodes) or cluster.is_up(), 240)
        assert cluster.is_up(), (folder / "coordinator.log").read_text()[-3000:]
        yield cluster
