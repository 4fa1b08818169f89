import os
import re
import subprocess

from support.workspace import BIN, ROOT


def test_the_tutorial_does_what_it_says(tmp_path):
    text = (ROOT / "docs/tutorial.md").read_text()
    script = "\n".join(re.findall(r"```sh\n(.*?)```", text, re.DOTALL))
    environment = os.environ | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run(["sh", "-ec", script], cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    results = re.findall(r"```text\n(.*?)```", text, re.DOTALL)
    assert len(results) == 2 and all(result in done.stdout for result in results)


def test_an_upgrade_refreshes_the_package_and_no_file_of_the_users(ws, retail):
    ws.load()
    own = {
        name: (ws.folder / name).read_text() + "\n# mine\n"
        for name in ("dbt_project.yml", "profiles.yml", ".gitignore")
    }
    for name, content in own.items():
        ws.write(name, content)
    model = "models/marts/retail/status_report.sql"
    ws.write(f"dbt_packages/starloom/{model}", "select 'as an older Starloom had it'")
    ws.write("dbt_packages/starloom/models/since_removed.sql", "select 1")
    ws.load()
    assert (ws.folder / "dbt_packages/starloom" / model).read_text() == (ROOT / model).read_text()
    assert not (ws.folder / "dbt_packages/starloom/models/since_removed.sql").exists()
    assert {name: (ws.folder / name).read_text() for name in own} == own
