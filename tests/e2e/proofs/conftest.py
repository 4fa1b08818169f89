import os

import pytest


@pytest.fixture
def target(request):
    """What starloom.yml needs for the target that `make soak` names."""
    if os.environ.get("STARLOOM_TARGET", "duckdb") == "duckdb":
        return {}
    request.getfixturevalue("schema")
    return {"target": "mysql"}
