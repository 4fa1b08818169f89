"""Starloom as plain pip installs it, away from the checkout. `make test-install` runs this."""

import subprocess
import sys

import pytest
from support.workspace import ROOT


def call(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout


@pytest.fixture(scope="module")
def commands(tmp_path_factory):
    home = tmp_path_factory.mktemp("environment")
    call(sys.executable, "-m", "venv", home, cwd=home)
    return home / "bin"


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_the_demo_and_plain_dbt_work(commands, tmp_path, origin):
    package = f"git+{ROOT.as_uri()}"
    if origin == "wheel":
        call(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=ROOT)
        [package] = tmp_path.glob("*.whl")
    call(commands / "pip", "uninstall", "--yes", "starloom", cwd=tmp_path)
    call(commands / "pip", "install", package, cwd=tmp_path)

    assert "Shop revenue" in call(commands / "starloom", "demo", "my demo", cwd=tmp_path)
    demo = tmp_path / "my demo"
    (demo / "models").mkdir()
    (demo / "models/big_orders.sql").write_text("select * from {{ ref('fct_orders') }} where total_eur > 500")
    assert "ERROR=0 SKIP=0" in call(commands / "dbt", "build", cwd=demo)
    call(commands / "starloom", "report", cwd=demo)

    (demo / "starloom.yml").write_text("target: trino")
    refused = subprocess.run([commands / "starloom", "run"], cwd=demo, capture_output=True, text=True)
    assert refused.returncode == 2 and 'pip install ".[trino]"' in refused.stderr
