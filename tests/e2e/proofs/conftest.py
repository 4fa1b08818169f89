import os
from itertools import count

import pytest
from support.trino import running_trino

TARGET = os.environ.get("STARLOOM_TARGET", "duckdb")
SCHEMAS = (f"proof{number}" for number in count())


@pytest.fixture(scope="session")
def cluster(tmp_path_factory):
    with running_trino(tmp_path_factory.mktemp("trino")) as cluster:
        yield cluster


@pytest.fixture
def target(request, ws, monkeypatch):
    """What starloom.yml needs for the target that `make soak` names."""
    if TARGET == "mysql":
        request.getfixturevalue("schema")
    elif TARGET == "trino":
        for name, value in request.getfixturevalue("cluster").environment(next(SCHEMAS)).items():
            monkeypatch.setenv(name, value)
            ws.env[name] = value
    return {} if TARGET == "duckdb" else {"target": TARGET}
