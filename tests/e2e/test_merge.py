"""The merge mechanism, as a user's own model meets it."""

import pytest
import yaml

from starloom.common.errors import RunError

MODEL = """
{{{{ config(materialized='incremental', incremental_strategy='merge', unique_key={key},
    meta={{'follows': {follows}}}) }}}}
select * from ({query}) as model where {{{{ starloom.changed() }}}}
"""
BY_ORDER = {"order_id": {"retail.orders": "orderid"}}
# A column that shows which dbt invocation last computed each row.
STAMPED = "select order_id, products, uuid() as stamp from {{ ref('status_report') }}"


def model(query, key="order_id", follows=BY_ORDER):
    return MODEL.format(query=query, key=repr(key), follows=follows)


def test_only_followed_keys_are_reconsidered_unless_another_input_changed(ws, retail):
    def reconsidered():
        before = set(ws.rows("from marts.stamped"))
        ws.run()
        return sorted(row[0] for row in set(ws.rows("from marts.stamped")) - before)

    ws.write("models/my folder/stamped.sql", model(STAMPED))
    ws.run()
    retail.sql("update ORDERS set SKUs = 'T' where OrderID = 2")
    assert reconsidered() == [2]
    assert ws.rows("from raw.retail__orders__changes") == [], "the log is pruned once it is used"
    retail.sql("update SKU set Product = 'Grill' where SKU = 'T'")
    assert reconsidered() == [1, 2]
    ws.write("macros/unrelated.sql", "{% macro unrelated() %}{% endmacro %}")
    assert reconsidered() == []


def test_a_model_follows_a_model_and_a_change_that_alters_no_output_stops_there(ws, retail):
    def run():
        """For each of the two models, the rows that it reconsidered and rewrote."""
        ws.run()
        builds = ws.builds()
        return [(builds[name].rows_reconsidered, builds[name].rows_rewritten) for name in ("shops", "by_shop")]

    shops = "select order_id, retailer_name collate nocase as shop from {{ ref('stg_retail__orders') }}"
    ws.write("models/shops.sql", model(shops))
    by_shop = "select shop, count(*) as orders from {{ ref('shops') }} group by shop"
    ws.write("models/by_shop.sql", model(by_shop, "shop", {"shop": {"shops": "shop"}}))
    ws.run()

    retail.sql("update ORDERS set SKUs = 'T' where OrderID = 2")
    assert run() == [(1, 0), (0, 0)]
    retail.sql("insert into ORDERS values (3, 'K', 'East', null)")
    assert run() == [(1, 1), (1, 1)]
    retail.sql("update ORDERS set RetailerName = 'EAST' where OrderID = 3")
    assert run() == [(1, 1), (1, 1)]
    retail.sql("update ORDERS set RetailerName = 'North' where OrderID = 2; delete from ORDERS where OrderID = 3")
    assert run() == [(1, 2), (1, 3)]
    assert ws.rows("from marts.by_shop") == [("North", 2)]
    assert ws.rows("from duckdb_tables() where table_name like '_changes%'") == [], "the logs go once they are used"

    # A model that is built from nothing has no log, so the one that follows it looks at every key.
    retail.sql("insert into ORDERS values (4, 'K', 'West', null)")
    ws.load()
    ws.dbt("run", "--full-refresh", "--select", "shops")
    assert run()[1] == (2, 1)


def test_a_forgotten_merge_costs_time_and_never_correctness(ws, retail):
    orders = "select order_id, length(skus) as n from {{ ref('stg_retail__orders') }}"
    ws.write("models/orders.sql", model(orders))
    ws.write("models/total.sql", model("select 1 as one, sum(n) as total from {{ ref('orders') }}", "one", {}))
    shares = "select order_id, n, total from {{ ref('orders') }}, {{ ref('total') }}"
    ws.write("models/by_model.sql", model(shares, follows={"order_id": {"orders": "order_id"}}))
    ws.write("models/by_raw.sql", model(shares))
    ws.run()
    retail.sql("update ORDERS set SKUs = 'T' where OrderID = 1")
    ws.run()
    for name in ("by_model", "by_raw"):
        assert ws.rows(f"from marts.{name} order by 1") == [(1, 1, 5), (2, 4, 5)]


def test_any_names_of_columns_a_contract_and_the_header_of_a_seed(ws, retail):
    orders = "select order_id, length(skus) as n{} from {{{{ ref('stg_retail__orders') }}}}"
    ws.write("models/odd.sql", model(orders.format(", 7 as rowid, 1 as _version, 'before' as _image")))
    ws.write("seeds/terms.csv", "tax,discount\n5,20\n")
    contract = model(orders.format(", (select discount::bigint from {{ ref('terms') }}) as discount"))
    ws.write("models/bound.sql", "{{ config(on_schema_change='fail', contract={'enforced': true}) }}" + contract)
    columns = [{"name": name, "data_type": "bigint"} for name in ("n", "discount", "order_id")]
    columns[0]["constraints"] = [{"type": "not_null"}]
    ws.write("models/bound.yml", yaml.safe_dump({"models": [{"name": "bound", "columns": columns}]}))
    ws.run()
    retail.sql("update ORDERS set SKUs = 'T' where OrderID = 1")
    ws.run()
    assert ws.rows("select order_id, n from marts.odd order by 1") == [(1, 1), (2, 4)]
    assert ws.rows("from marts.bound order by order_id") == [(1, 20, 1), (4, 20, 2)]

    ws.write("seeds/terms.csv", "discount,tax\n5,20\n")
    ws.run()
    assert ws.rows("select distinct discount from marts.bound") == [(5,)]
    retail.sql("update ORDERS set SKUs = null where OrderID = 1")
    with pytest.raises(RunError, match="NOT NULL"):
        ws.run()


def test_a_change_to_most_of_a_large_table_replaces_it(ws, retail):
    numbers = "select range as n, (select count(*) from {{ ref('stg_retail__skus') }}) as skus from range(60000)"
    ws.write("models/numbers.sql", model(numbers, "n", {}))
    few = "select * from {{ ref('numbers') }} where n < 3"
    ws.write("models/few.sql", model(few, "n", {"n": {"numbers": "n"}}))
    ws.run()
    retail.sql("insert into SKU values ('G', 'Grill')")
    ws.run()
    assert (ws.builds()["numbers"].rows_rewritten, ws.builds()["few"].rows_rewritten) == (None, 3)
    assert ws.rows("select distinct skus from marts.few") == [(3,)]


def test_null_and_composite_keys(ws, retail):
    items = (
        "select order_id, item_number from {{ ref('stg_retail__orders') }}"
        " left join {{ ref('int_retail__order_items') }} using (order_id)"
    )
    by_retailer = {"retailer_name": {"retail.orders": "retailername"}}
    ws.write("models/items.sql", model(items, ["order_id", "item_number"]))
    ws.write(
        "models/by_retailer.sql",
        model(
            "select retailer_name, count(*) as n from {{ ref('stg_retail__orders') }} group by 1",
            "retailer_name",
            by_retailer,
        ),
    )
    retail.sql("insert into ORDERS values (3, null, null, null), (4, 'K', null, null)")
    ws.run()
    retail.sql(
        "update ORDERS set SKUs = 'T' where OrderID = 1; update ORDERS set OrderDate = now() where OrderID = 3;"
        "delete from ORDERS where OrderID = 4"
    )
    ws.run()
    assert ws.rows("select order_id, item_number from marts.items order by all") == [(1, 1), (2, 1), (2, 2), (3, None)]
    assert ws.rows("from marts.by_retailer order by all") == [("North", 1), ("South", 1), (None, 1)]


def test_edits_upstream_arrive_whatever_order_dbt_builds_in(ws, retail):
    ws.write("macros/factor.sql", "{% macro factor() %}1{% endmacro %}")
    ws.write("seeds/offsets.csv", "n\n0\n")
    ws.write("models/staging/base.sql", "select order_id, length(products) as n from {{ ref('status_report') }}")
    ws.write(
        "models/top.sql",
        model(
            "select order_id, base.n * {{ factor() }} + offsets.n as n"
            " from {{ ref('base') }} as base, {{ ref('offsets') }} as offsets"
        ),
    )
    ws.run()

    ws.write("models/staging/base.sql", "select order_id, length(products) + 0.5 as n from {{ ref('status_report') }}")
    retail.sql("update ORDERS set SKUs = 'K' where OrderID = 1")
    ws.load()
    for selection in ("top", "base", "top", "status_report"):
        ws.dbt("run", "--select", selection)
    ws.run()
    assert ws.rows("from marts.top order by 1") == [(1, 6.5), (2, 13.5)]

    ws.write("macros/factor.sql", "{% macro factor() %}2{% endmacro %}")
    ws.run()
    ws.write("seeds/offsets.csv", "n\n100\n")
    ws.run()
    assert ws.rows("from marts.top order by 1") == [(1, 113), (2, 127)]


def test_a_doubled_key_is_refused_and_stock_merges_are_left_alone(ws, retail):
    stock = "{{ config(materialized='incremental', incremental_strategy='merge', unique_key='order_id') }}"
    ws.write("models/ever_seen.sql", stock + "select order_id, skus from {{ ref('stg_retail__orders') }}")
    ws.write(
        "models/names.sql", model("select retailer_name from {{ ref('stg_retail__orders') }}", "retailer_name", {})
    )
    ws.run()
    retail.sql("insert into ORDERS values (3, 'K', 'North', null)")
    with pytest.raises(RunError, match="several rows with retailer_name = North"):
        ws.run()
    retail.sql("delete from ORDERS where OrderID = 1")
    ws.run()
    assert ws.rows("from marts.names order by 1") == [("North",), ("South",)]
    assert ws.rows("select order_id from marts.ever_seen order by 1") == [(1,), (2,), (3,)]
