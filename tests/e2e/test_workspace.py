import os
import re
import shutil
import subprocess

import yaml
from support.mariadb import PASSWORD
from support.workspace import BIN, ROOT, Driver

MANUAL = (ROOT / "docs/workspace.md").read_text()
PAY = "employee_id,first_name,last_name,salary,bonus\n1,A,B,1000,\n"


def section(title):
    return MANUAL.partition(f"## {title}\n")[2].partition("\n## ")[0]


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


def test_a_failed_test_shows_its_rows_in_the_terminal_alone(ws, retail, webhook):
    ws.configure(**ws.config, notify=[webhook.url])
    ws.write(
        "tests/no_secret.sql",
        "select order_id, status from {{ ref('status_report') }}, range(7) where status ^@ 'Hush' limit 9",
    )
    retail.sql("update ORDER_STATUS set Status = 'Hush\x1b' where OrderID = 2")
    said = ws.call("run", expect=1)
    assert "failed on 7 rows" in said and said.count("order_id: 2, status: 'Hush\\x1b'") == 5
    [notification] = webhook.received
    assert "no_secret" in notification and "Hush" not in notification

    retail.sql("update ORDER_STATUS set Status = 'New'")
    copy = Driver(ws.folder.with_name("copy")).copy_from(ws)
    assert copy.call(*re.search("To see all: dbt (.*)", said)[1].split(), program="dbt").count("Hush") == 7
    ws.run(full_refresh=True)
    assert ws.files_holding("Hush", "no_secret.sql", "partial_parse.msgpack") == []


def test_the_recipe_for_ci_builds_a_clone_with_no_source_and_no_password(ws, tmp_path):
    ws.configure(sources={"retail": {"url": "${RETAIL_URL}"}})
    ws.call("init")
    ws.write("models/lost.sql", "from {{ ref('status_report') }} where status = 'Lost'")
    ws.write(".env", "RETAIL_URL=unused")
    clone = Driver(tmp_path / "clone")
    subprocess.run(
        f"git init -q && git add . && git checkout-index -a --prefix={clone.folder}/",
        shell=True,
        cwd=ws.folder,
        check=True,
    )
    assert not {".env", ".starloom"} & {path.name for path in clone.folder.iterdir()}
    for line in re.search(r"```sh\n(.*?)```", section("CI"), re.DOTALL)[1].splitlines():
        program, *arguments = line.partition("#")[0].split()
        said = clone.call(*arguments, program=program)
    assert "marts.lost" in said and "ERROR=0" in said


def test_init_in_a_dbt_project_names_each_line_to_add_and_those_are_enough(ws):
    output = {"type": "duckdb", "path": "own.duckdb"}
    files = {
        "dbt_project.yml": {"name": "own", "profile": "ours", "models": {"own": {"+materialized": "table"}}},
        "profiles.yml": {"ours": {"target": "dev", "outputs": {"dev": output}}},
    }
    for name, content in files.items():
        ws.write(name, yaml.safe_dump(content))
    schemas = "{%% macro generate_schema_name(custom_schema_name, node) -%%}%s mine {%%- endmacro %%}"
    ws.write("macros/schemas.sql", schemas % "")
    ws.write("models/staff.sql", "select count(*) as people from {{ ref('dim_employees') }}")
    ws.write(".gitignore", "target/")
    before = set(ws.folder.iterdir())

    said = ws.call("init", expect=2)
    assert set(ws.folder.iterdir()) == before
    *settings, schema_rule = re.findall(r"(?:^    .*\n)+", said, re.MULTILINE)
    dispatch, hook, profile = map(yaml.safe_load, settings)
    files["dbt_project.yml"]["models"] |= hook["models"]
    ws.write("dbt_project.yml", yaml.safe_dump(files["dbt_project.yml"] | dispatch))
    profile["ours"]["outputs"]["dev"] = output
    ws.write("profiles.yml", yaml.safe_dump(profile))
    ws.write("macros/schemas.sql", schemas % schema_rule)
    ws.call("init")
    assert {"target/", "/.starloom/", "/warehouse.duckdb*"} < set((ws.folder / ".gitignore").read_text().splitlines())

    ws.write("pay.csv", PAY)
    ws.configure(sources={"payroll": {"path": "pay.csv"}})
    ws.run()
    ws.write("pay.csv", PAY + "2,C,D,500,\n")
    ws.load()
    ws.call("run", program="dbt")
    ws.runner().publish()
    assert ws.rows("select people, count(*) from mine.staff, marts.dim_employees group by 1") == [(2, 2)]


def test_a_backup_of_what_the_manual_lists_restores_the_workspace(ws, mariadb, tmp_path):
    crm = mariadb.database(
        "create table customer (idcustomer int primary key, firstname text, lastname text, idcategory int);"
        "insert into customer values (1, 'A', 'B', 1)"
    )
    ws.write(".env", f"CRM_PASSWORD='{PASSWORD}'")
    ws.write("files/pay.csv", PAY)
    ws.write("models/staff.sql", "select count(*) as people from {{ ref('dim_employees') }}")
    url = re.sub("(?<=reader:).*(?=@)", "${CRM_PASSWORD}", crm.url())
    ws.configure(sources={"crm": {"url": url}, "payroll": {"path": "files/pay.csv"}})
    ws.call("run")
    crm.sql("update customer set idcategory = 2")
    ws.call("run")

    restored = Driver(tmp_path / "restored")
    listed = [
        name
        for row in re.findall(r"^\|(.*?)\|", section("Backing up"), re.MULTILINE)
        for name in re.findall("`(.*?)`", row)
    ]
    for path in (ws.folder / name for name in listed if (ws.folder / name).exists()):
        (shutil.copytree if path.is_dir() else shutil.copy)(path, restored.folder / path.name)
    restored.call("run")
    assert restored.marts() == ws.marts() and len(restored.rows("from marts.dim_customer_history")) == 2
