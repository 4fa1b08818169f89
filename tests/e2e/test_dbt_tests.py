"""dbt's own tests: the data tests fail on what they guard against."""

import json

import duckdb
import pytest
from support.workspace import ROOT, Driver

from loaders.messages import Message
from starloom.common.errors import RunError
from starloom.setup.demo import write_demo


def lose_a_row(table):
    return f"delete from {table} where rowid = (select min(rowid) from {table})"


def double_a_row(table):
    return f"insert into {table} from {table} limit 1"


def raise_a_value(table, column, by="0.0001"):
    first = f"select min(rowid) from {table} where {column} != 0"
    return f"update {table} set {column} = {column} + {by} where rowid = ({first})"


def faults_of_a_total(table, column, by="0.0001"):
    return [lose_a_row(table), double_a_row(table), raise_a_value(table, column, by)]


SUMMARIES = ("daily_sales", "dim_shop_customers", "customer_cohorts", "sales_reconciliation")
SINGULAR_FAULTS = {
    "cars_tie_to_raw": faults_of_a_total("marts.dim_cars", "cost"),
    "changes_add_up_to_each_months_difference": ["update marts.monthly_close set difference = difference + 0.0001"],
    "each_day_of_the_journal_balances": [raise_a_value("marts.fct_journal", "debit")],
    "employees_tie_to_raw": faults_of_a_total("marts.dim_employees", "salary"),
    "entries_tie_to_statements": [
        "delete from marts.fct_bank_transactions where amount = (select max(amount) from marts.fct_bank_transactions)",
        "insert into marts.fct_bank_transactions from marts.fct_bank_transactions",
        raise_a_value("marts.fct_bank_transactions", "amount"),
    ],
    "every_view_of_revenue_agrees": [
        raise_a_value(f"marts.{summary}", column) for summary in SUMMARIES for column in ("revenue", "revenue_eur")
    ],
    "journal_ties_to_the_ledger": [
        f"update marts.fct_journal set credit = credit + 0.0001 where account = '{name}'" for name in ("sales", "tax")
    ],
    "journal_ties_to_the_money": [
        *(f"delete from marts.fct_journal where account = '{name}'" for name in ("bank", "paypal", "stripe")),
        *faults_of_a_total("marts.fct_provider_transactions", "net"),
        lose_a_row("marts.fct_bank_transactions"),
    ],
    "ledger_ties_to_revenue": [
        raise_a_value("marts.fct_sales_ledger", "amount_due_charged", by="1"),
        raise_a_value("marts.fct_orders", "revenue_charged", by="1"),
    ],
    "line_discounts_add_up": [
        raise_a_value("marts.fct_order_lines", "discount_eur"),
        raise_a_value("marts.fct_order_lines", "discount"),
        raise_a_value("marts.fct_orders", "shipping_discount"),
    ],
    "no_money_is_made_up": [
        raise_a_value("intermediate.int_payments__candidates", "amount_paid"),
        "update intermediate.int_payments__candidates set is_settled = false",
    ],
    "order_lines_tie_to_raw": faults_of_a_total("marts.fct_order_lines", "quantity", by="1"),
    "orders_tie_to_raw": faults_of_a_total("marts.fct_orders", "total_stored"),
    "production_ties_to_raw": faults_of_a_total("marts.production_totals", "total_amount", by="0.01"),
    "retail_orders_tie_to_raw": [
        lose_a_row("marts.status_report"),
        double_a_row("marts.status_report"),
        "update marts.status_report set order_date = null",
    ],
    "sales_tie_to_raw": [
        *faults_of_a_total("marts.fct_sales", "price"),
        *faults_of_a_total("marts.monthly_profit", "revenue"),
    ],
    "summaries_tie_to_the_ledger": [
        raise_a_value("marts.daily_sales", "net_sales"),
        raise_a_value("marts.monthly_close", "net_sales"),
        raise_a_value("marts.fct_sales_ledger", "tax"),
    ],
    "tax_ties_to_the_ledger": [
        raise_a_value("marts.vat_return", "tax"),
        raise_a_value("marts.tax_by_quarter", "tax"),
        raise_a_value("marts.tax_by_quarter", "tax_charged"),
    ],
    "taxes_and_products_tie_to_orders": [
        raise_a_value("marts.fct_order_taxes", "tax"),
        *faults_of_a_total("marts.product_sales", "quantity", by="1"),
    ],
    "transactions_tie_to_downloads": faults_of_a_total("marts.fct_provider_transactions", "net"),
    "unconfirmed_orders_tie_to_raw": faults_of_a_total("marts.fct_unconfirmed_orders", "total_stored"),
}
GENERIC_FAULTS = {
    "unique_integer_fct_order_status_changes": double_a_row("marts.fct_order_status_changes"),
    "relationships_fct_order_lines_product_id": "delete from marts.dim_products"
    " where product_id = (select min(product_id) from marts.fct_order_lines)",
    "integer_relationships_fct_order_status_changes": "update marts.fct_order_status_changes set order_id = 1000000"
    " where order_id = (select max(order_id) from marts.fct_order_status_changes)",
    "unique_combination_fct_order_taxes": double_a_row("marts.fct_order_taxes"),
}


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    ws = Driver(tmp_path_factory.mktemp("demo"))
    write_demo(ws.folder, orders=200)
    ws.run()
    return ws


@pytest.fixture(scope="module")
def singular_tests(demo):
    """The SQL of each singular test, by its name."""
    compiled = demo.dbt("compile", "--select", "test_type:singular").results
    return {each.node.name: each.node.compiled_code for each in compiled if each.node.resource_type == "test"}


def test_each_singular_test_has_a_planted_fault():
    tests = {path.stem for path in (ROOT / "tests/dbt").rglob("*.sql") if path.parent.name != "generic"}
    assert {name for name, faults in SINGULAR_FAULTS.items() if faults} == tests


@pytest.mark.parametrize("name", SINGULAR_FAULTS)
def test_a_singular_test_catches_each_of_its_faults(demo, singular_tests, name):
    with duckdb.connect(demo.folder / ".starloom/warehouse.duckdb") as db:
        assert db.execute(singular_tests[name]).fetchall() == []
        for fault in SINGULAR_FAULTS[name]:
            db.begin().execute(fault)
            assert db.execute(singular_tests[name]).fetchall(), fault
            db.rollback()


def test_each_problem_of_the_demo_is_worded_from_its_code_and_facts(demo):
    problems = demo.rows("select code, facts, reason, detail from audit.problems")
    assert {"unclear_status", "statement_does_not_balance", "unknown_car"} < {code for code, *_ in problems}
    for code, facts, reason, detail in problems:
        message = Message(code, **json.loads(facts))
        assert (reason, detail) == (message.entry.reason, str(message))


def test_a_failed_test_stops_a_publish_and_is_named(demo, ws):
    ws.copy_from(demo)
    faults = GENERIC_FAULTS | {"line_discounts_add_up": SINGULAR_FAULTS["line_discounts_add_up"][0]}
    ws.tamper(";".join(faults.values()))
    with pytest.raises(RunError) as refusal:
        ws.runner().publish()
    assert [name for name in faults if name not in str(refusal.value)] == []
