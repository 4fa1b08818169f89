"""A workspace has, builds and publishes only the domains in use, and what the user's files read."""

import shutil

import pytest
import yaml
from support.statements import Entry, mt940
from support.workspace import ROOT

from starloom.common.errors import RunError
from starloom.workspace import package
from starloom.workspace.config import Sources
from starloom.workspace.folder import Workspace
from starloom.workspace.project import Project, starloom_project

DOMAINS = sorted({source.domain for source in starloom_project().sources.values() if source.domain_role == "main"})
PROJECT = ("dbt_project.yml", "profiles.yml", "starloom.yml", "macros", "models", "seeds", "tests/dbt")
PAYROLL = {"payroll": {"path": "pay.csv"}}
PAY = "employee_id,first_name,last_name,salary,bonus\n1,A,B,1000,\n"
TIPS = "tip_id,amount\n1,2.50\n2,-1\n"
NEW_DOMAIN = {
    "models/staging/tips/_tips__sources.yml": """
sources:
  - name: tips
    loader: starloom
    schema: "{{ target.schema }}"
    config:
      meta: {domain: tips}
    tables:
      - name: tips
        identifier: tips__tips
        config:
          meta: {key: [tip_id]}
        columns:
          - {name: tip_id, data_type: bigint}
          - {name: amount, data_type: "decimal(10,2)"}
""",
    "models/staging/tips/stg_tips__tips.sql": "select tip_id, amount from {{ source('tips', 'tips') }}",
    "models/marts/tips/tip_totals.sql": "select sum(amount) as amount from {{ ref('stg_tips__tips') }}",
    "models/marts/tips/tips_and_pay.sql": "from {{ ref('tip_totals') }}, {{ ref('dim_employees') }}",
    "models/audit/tips/tip_problems.sql": "select {{ starloom.problem('tips', 'tips', 'tip_id', 'negative_tip') }}"
    " from {{ ref('stg_tips__tips') }} where amount < 0",
    "models/audit/tips/tip_problems.yml": """
models:
  - name: tip_problems
    config:
      meta:
        messages:
          negative_tip: {reason: negative tip, text: It is below zero.}
""",
    "macros/tips/problems_model.sql": "{% macro problems_of_tips() %}"
    "{{ return(starloom.optional_ref('tip_problems')) }}{% endmacro %}",
}


def copy_of_the_repository(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, folder / name)


def add_the_new_domain(folder):
    for name, text in NEW_DOMAIN.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)


def marts(ws):
    return {name for (name,) in ws.rows("select table_name from duckdb_tables() where schema_name = 'marts'")}


def installed(folder, *domains):
    package.install(Project(folder), domains, Sources())
    return Project(folder / package.LOCATION)


def test_a_new_built_in_source_is_yaml_and_sql_in_folders_of_its_name(ws, tmp_path):
    copy_of_the_repository(release := tmp_path / "release", *PROJECT, "starloom", "loaders")
    add_the_new_domain(release)
    ws.env["PYTHONPATH"] = str(release)
    ws.write("tips.csv", TIPS)
    ws.configure(sources={"tips": {"path": "tips.csv"}})
    ws.call("run")
    assert marts(ws) == {"tip_totals"} and ws.rows("from marts.tip_totals") == [(1.5,)]
    assert "It is below zero." in ws.call("problems")


def test_the_repository_publishes_only_the_domains_in_use_and_finds_a_new_ones_problems(ws):
    copy_of_the_repository(ws.folder, *PROJECT)
    ws.write("pay.csv", PAY)
    ws.configure(sources=PAYROLL)
    ws.load()
    ws.dbt("run", "--select", "+dim_employees", "+payroll_problems", "stg_starloom__problems", "problems", "+fct_sales")
    ws.dbt("seed")
    ws.runner().publish()
    assert marts(ws) == {"dim_employees"}

    add_the_new_domain(ws.folder)
    ws.write("tips.csv", TIPS)
    ws.configure(sources=PAYROLL | {"tips": {"path": "tips.csv"}})
    ws.run()
    assert marts(ws) == {"dim_employees", "tip_totals", "tips_and_pay"}
    assert ws.problems("tips") == [("2", "negative tip")]


def test_plain_dbt_follows_the_domains_in_use_and_history_outlives_them(ws, retail):
    def publish(sources):
        ws.configure(sources=sources)
        ws.load()
        assert "WARNING" not in ws.call("build", "--exclude-resource-type", "unit_test", program="dbt")
        ws.runner().publish()
        return marts(ws)

    both = PAYROLL | ws.config["sources"]
    ws.write("pay.csv", PAY)
    retail.sql("delete from ORDER_STATUS where OrderID = 2")
    assert publish(PAYROLL) == {"dim_employees"}
    snapshot = {"name": "orders", "relation": "ref('status_report')"}
    snapshot["config"] = {"unique_key": "order_id", "strategy": "check", "check_cols": "all"}
    ws.write("snapshots/orders.yml", yaml.safe_dump({"snapshots": [snapshot]}))
    assert publish(both) == {"dim_employees", "status_report", "orders"}
    assert ws.problems("retail") == [("2", "no status")]

    (ws.folder / "snapshots/orders.yml").unlink()
    assert publish(PAYROLL) == {"dim_employees", "status_report", "orders"} and ws.problems("retail") == []
    ws.configure(sources=PAYROLL, exports=[{"model": "fct_production", "path": "out.csv"}])
    with pytest.raises(RunError, match="none of its sources is in use"):
        ws.run()


def test_a_users_files_may_read_a_domain_that_is_not_in_use(ws):
    ws.write("pay.csv", PAY)
    ws.write("models/cars.sql", "{% set name = 'dim_' ~ 'cars' %} select count(*) as n from {{ ref(name) }}")
    ws.configure(sources=PAYROLL)
    ws.run()
    assert ws.rows("from marts.cars") == [(0,)] and marts(ws) == {"dim_employees", "dim_cars"}

    ws.write("models/cars.sql", "select count(*) as n from {{ ref('dim_cars') }}")
    ws.write("tests/no_orders.sql", "from {{ ref('status_report') }}")
    exposure = {"name": "bi", "type": "dashboard", "owner": {"name": "A"}, "depends_on": ["ref('fct_production')"]}
    ws.write("models/bi.yml", yaml.safe_dump({"exposures": [exposure]}))
    ws.load()
    ws.dbt("build", "--exclude-resource-type", "unit_test")
    ws.runner().publish()
    assert marts(ws) == {"dim_employees", "dim_cars"}


@pytest.mark.parametrize(
    ("name", "text", "needed"),
    [
        ("models/a.sql", '{{ ref( "starloom", "status_report" ) }}', "status_report"),
        ("models/a.py", "def model(dbt, _): return dbt.ref('status_report')", "status_report"),
        ("macros/a.sql", "{% macro a() %}{{ starloom.problems_of_retail() }}{% endmacro %}", "retail_problems"),
        ("analyses/a.sql", "{{ ref('status_report') }}", "status_report"),
        ("dbt_project.yml", "on-run-end: \"from {{ ref('status_report') }}\"", "status_report"),
        ("dbt_packages/other/models/a.sql", "{{ ref('status_report') }}", "status_report"),
    ],
)
def test_the_package_has_what_any_kind_of_file_reads_and_no_more(ws, name, text, needed):
    ws.write("dbt_packages/other/dbt_project.yml", "name: other")
    ws.write(name, text)
    models = installed(ws.folder).model_names
    assert {needed, "stg_retail__orders"} <= set(models) and "dim_employees" not in models


@pytest.mark.parametrize("call", ["ref(name)", "ref('dim_' ~ x)", "ref(var('a'))", "source(a, 'b')", "ref (*names)"])
def test_a_call_that_could_read_anything_keeps_every_model(ws, call):
    ws.write("models/a.sql", f"{{{{ {call} }}}}")
    assert installed(ws.folder).model_names == starloom_project().model_names


def test_every_file_is_in_the_package_where_every_domain_is_in_use(tmp_path):
    copy = installed(tmp_path, *DOMAINS)
    assert [path.relative_to(copy.folder) for path in copy.files()] == [
        path.relative_to(ROOT) for path in starloom_project().files()
    ]


@pytest.mark.parametrize("domain", DOMAINS)
def test_a_domain_alone_keeps_the_yaml_and_the_tests_of_its_models(tmp_path, domain):
    """A YAML file or a test is left out if it names one model that is, so none may mix domains."""
    copy = installed(tmp_path, domain)
    assert {entry["name"] for entry in copy.declared("models")} == set(copy.model_names)
    assert len(list(copy.folder.glob(f"tests/dbt/{domain}/*"))) == len(list(ROOT.glob(f"tests/dbt/{domain}/*")))


@pytest.mark.parametrize(
    ("domains", "marts"),
    [
        (["payroll"], set()),
        (["shop"], {"fct_journal"}),
        (["bank"], {"fct_journal", "unmatched_money"}),
        (["providers"], {"fct_journal", "unmatched_money", "fct_payouts"}),
        (["shop", "bank"], {"fct_journal", "unmatched_money", "unpaid_orders", "fct_order_payments"}),
        (["shop", "providers"], {"fct_journal", "unmatched_money", "unpaid_orders", "fct_payouts"}),
    ],
)
def test_a_model_with_optional_inputs_is_in_the_package_once_it_has_one(tmp_path, domains, marts):
    optional = {"fct_journal", "unmatched_money", "unpaid_orders", "fct_order_payments", "fct_payouts"}
    assert optional.intersection(installed(tmp_path, *domains).model_names) == marts


def test_the_repository_builds_one_domain_of_those_that_a_model_or_a_test_reads(ws):
    copy_of_the_repository(ws.folder, *PROJECT)
    ws.write("june.sta", mt940(0, [Entry(1, 5, "order 7")]))
    ws.configure(sources={"bank": {"path": "june.sta"}})
    ws.run()
    assert {"unmatched_money", "fct_journal"} <= marts(ws) and not {"fct_orders", "fct_payouts"} & marts(ws)


def test_the_marts_of_a_source_that_leaves_starloom_yml_stay_until_it_is_removed(ws, retail):
    def marts():
        return {name for (name,) in ws.rows("select table_name from duckdb_tables() where schema_name = 'marts'")}

    ws.write("pay.csv", "employee_id,first_name,last_name,salary,bonus\n1,A,B,1000,\n")
    ws.configure(sources={"retail": {"url": retail.url()}, "payroll": {"path": "pay.csv"}})
    ws.run()
    ws.configure(sources={"retail": {"url": retail.url()}})
    ws.run()
    assert marts() == {"dim_employees", "status_report"} and ws.rows("select salary from marts.dim_employees") == [
        (1000,)
    ]
    assert "marts.dim_employees" in ws.call("remove", "payroll", "--yes")
    assert marts() == {"status_report"}


OWN_SPINE = """
models:
  - name: days
    time_spine: {standard_granularity_column: day}
    columns: [{name: day, granularity: day}]
semantic_models:
  - name: visits
    model: ref('days')
    defaults: {agg_time_dimension: visited_on}
    primary_entity: visit
    dimensions: [{name: visited_on, expr: day, type: time, type_params: {time_granularity: day}}]
    measures: [{name: visit_count, agg: sum, expr: "1"}]
metrics:
  - {name: NAME, label: Mine, type: simple, type_params: {measure: visit_count}}
"""


@pytest.mark.parametrize(("name", "metrics"), [("visits", {"visits", "profit", "cars_sold"}), ("profit", {"profit"})])
def test_a_users_time_spine_and_metrics_win(ws, name, metrics):
    ws.configure(sources={source: {"path": "none.csv"} for source in ("crm", "sales", "car_details")})
    ws.write("models/days.sql", "select date '2024-01-01' as day")
    ws.write("models/days.yml", OWN_SPINE.replace("NAME", name))
    Workspace(ws.folder).prepare()
    manifest = ws.dbt("parse")
    assert {metric.name for metric in manifest.metrics.values()} == metrics
    assert [node.name for node in manifest.nodes.values() if getattr(node, "time_spine", None)] == ["days"]


def test_a_mart_is_public_and_grouped_and_its_contract_is_enforced(ws):
    copy_of_the_repository(ws.folder, *(name for name in PROJECT if name != "starloom.yml"))
    ws.configure(sources=PAYROLL)
    ws.write("pay.csv", PAY)
    mart = ws.folder / "models/marts/payroll/dim_employees.sql"
    mart.write_text(mart.read_text().replace("    first_name,", "    length(first_name) as first_name,"))
    with pytest.raises(RunError, match=r"(?s)enforced contract.*first_name.*BIGINT.*VARCHAR"):
        ws.run()
    marts = [
        node for node in ws.dbt("parse").nodes.values() if node.unique_id.startswith("model.") and "marts" in node.fqn
    ]
    assert marts and all(
        (node.access, node.group, node.contract.enforced) == ("public", node.fqn[2], True) for node in marts
    )
