"""Has a release write the workspace that test_upgrade.py opens.

    PYTHONPATH=tests .venv/bin/python tests/e2e/upgrade/write_workspace.py COMMIT format-3

The archives are kept, since an old release need not run on later versions of its dependencies. This script fits
the present code, so run it when a release is made.
"""

import os
import sqlite3
import subprocess
import sys
import tarfile
import tempfile
from contextlib import closing
from pathlib import Path

from support.frankfurter import frankfurter
from support.workspace import ROOT

from starloom.setup.demo import write_demo

# The release's command, with the ECB's history cut down to the demo's years, which keeps the archive small.
RELEASE = """
import pyarrow.compute as pc
from starloom.cli import main
from starloom.domains.shop import ecb
whole = ecb.history()
is_kept = pc.and_(pc.greater(whole['date'], '2022-12'), pc.is_in(whole['currency'], pc.pa.array(['USD', 'GBP'])))
ecb.history, ecb.history_digest = lambda: whole.filter(is_kept), lambda: 'an earlier package'
main()
"""
FILES = {
    "starloom.yml": """
sources:
  opencart: {url: "sqlite:///demo/shop.db"}
  uk: {kind: opencart, url: "sqlite:///demo/uk.db", status_classes: {17: complete}}
  product_costs: {path: demo/costs.csv}
  refunds: {path: demo/refunds.csv}
  paypal: {path: demo/paypal.csv}
  stripe: {path: demo/stripe.csv}
  payroll: {path: demo/employees.csv}
  bank: {path: demo/statements/*.sta}
  rates: {url: "${RATES_URL}"}
exports:
  - {model: fct_bank_transactions, path: out/bank.csv, append: true}
  - {model: big_orders, path: out/big_orders.csv, append: true}
""",
    "budget.csv": "ID,Item,Amount\n1,Rent,1200.50\n2,Power,310\n",
    "models/big_orders.sql": """
{{ config(materialized='incremental', incremental_strategy='merge', unique_key='order_id',
    meta={'follows': {'order_id': {'opencart.order': 'order_id'}}}) }}
select order_id, total_stored from {{ ref('fct_orders') }}
where shop = 'opencart' and total_stored > 200 and {{ starloom.changed() }}
""",
    "models/orders_ever_seen.sql": """
{{ config(materialized='incremental', incremental_strategy='merge', unique_key='order_id') }}
select order_id from {{ ref('fct_orders') }} where shop = 'opencart'
""",
    "models/to_be_deleted.sql": "{{ config(materialized='table') }} select 1 as n",
    "snapshots/status_history.sql": """
{% snapshot status_history %}
{{ config(unique_key='order_id', strategy='check', check_cols=['order_status_id']) }}
select order_id, order_status_id from {{ ref('fct_orders') }} where shop = 'opencart'
{% endsnapshot %}
""",
}
CHANGES = (
    "update oc_order set order_status_id = 1, currency_code = 'UAH', date_added = '2024-03-01' where order_id = 1",
    "update oc_order set order_status_id = 5 where order_id = 1; delete from oc_order where order_id = 2",
)


def write(commit, name, home):
    release, folder = home / "release", home / "workspace"
    release.mkdir()
    subprocess.run(["tar", "-x"], input=subprocess.check_output(["git", "archive", commit], cwd=ROOT), cwd=release)
    write_demo(folder, orders=60)
    for path, text in FILES.items():
        (folder / path).parent.mkdir(exist_ok=True)
        (folder / path).write_text(text.lstrip())

    with frankfurter() as service:
        service.blended = {"UAH": {"2024-03-01": 40}}
        environment = os.environ | {"PYTHONPATH": str(release), "RATES_URL": service.url, "NO_PROXY": "127.0.0.1"}

        def starloom(*arguments):
            subprocess.run([sys.executable, "-c", RELEASE, *arguments], cwd=folder, env=environment, check=True)

        starloom("add", "budget", "budget.csv")
        for script in CHANGES:
            with closing(sqlite3.connect(folder / "demo/shop.db")) as shop:
                shop.executescript(script)
            starloom("run")

    def without_caches_or_owner(member):
        is_cache = Path(member.name).name in ("logs", "target", ".user.yml")
        return None if is_cache else member.replace(uid=0, gid=0, uname="", gname="", deep=False)

    with tarfile.open(Path(__file__).with_name(f"{name}.tar.xz"), "w:xz", preset=9) as archive:
        archive.add(folder, ".", filter=without_caches_or_owner)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        write(*sys.argv[1:], Path(home))
