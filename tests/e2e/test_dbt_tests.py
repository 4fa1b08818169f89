"""The dbt tests that are written for speed still fail on what they guard against."""

import pytest

from starloom.common.errors import RunError
from starloom.setup.demo.shop import write_shop

FAULTS = {
    "unique_integer_fct_order_status_changes": "insert into marts.fct_order_status_changes"
    " from marts.fct_order_status_changes limit 1",
    "line_discounts_add_up": "update marts.fct_order_lines set discount_eur = 0"
    " where order_line_id = (select min(order_line_id) from marts.fct_order_lines where discount_eur != 0)",
    "relationships_fct_order_lines_product_id": "delete from marts.dim_products"
    " where product_id = (select min(product_id) from marts.fct_order_lines)",
    "integer_relationships_fct_order_status_changes": "update marts.fct_order_status_changes set order_id = 201"
    " where order_id = (select max(order_id) from marts.fct_order_status_changes)",
    "every_view_of_revenue_agrees": "update marts.customer_cohorts set revenue_eur = revenue_eur + 0.0001",
}


def test_each_planted_fault_fails_its_test(ws, mariadb):
    ws.configure(sources={"opencart": {"url": mariadb.database().fill(write_shop, 200).url()}})
    ws.run()
    ws.tamper(";".join(FAULTS.values()))
    with pytest.raises(RunError) as refusal:
        ws.runner().publish()
    assert [name for name in FAULTS if name not in str(refusal.value)] == []
