"""The shop's settings in the console: what its statuses mean, its closed months, its refunds, and fixed rates."""

import re
from collections import Counter
from collections.abc import Mapping
from contextlib import closing, suppress
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal
from pathlib import Path
from typing import Any, get_args

import duckdb
from babel.numbers import is_currency
from fastapi import APIRouter, Response

from loaders import sql
from loaders.catalog import Source
from loaders.errors import SettingError
from loaders.landing.raw_table import RawTable
from starloom.common.errors import RunError
from starloom.domains.shop.options import StatusClass
from starloom.domains.shop.reopening import Reopen
from starloom.outputs import browsing
from starloom.server.commands import Command
from starloom.server.console.options import currency_code, whole_number
from starloom.server.console.responses import redirect
from starloom.server.service import Form, Served
from starloom.setup.add.plan import SourcePlan
from starloom.warehouse.base import Warehouse
from starloom.workspace.readers import open_reader

router = APIRouter(include_in_schema=False)
SQL = sql.statements(Path(__file__).with_suffix(".sql"))


@router.post("/months/reopen")
def reopen(service: Served, form: Form) -> Response:
    queued = service.queue.submit(Command("reopen", amendment=Reopen.parse(form.get("month", ""), form.get("shop"))))
    return redirect(f"/runs/{queued.record.id}")


def page_values(warehouse: Warehouse, source: Source) -> dict[str, Any]:
    """Each status that has orders, with its class and their number, and the closed months."""
    values = {}
    try:
        for mart, query in SQL.items() if source.domain_role == "main" else ():
            if (table := warehouse.built_in(f"marts.{mart}")) in browsing.marts(warehouse):
                names = {"mart": warehouse.table(table), "shop": sql.text(source.name)}
                with warehouse.query(query.format_map(names)) as result:
                    values[mart] = result.fetchall()
    except RunError as error:
        return {"statuses_fault": error.message}
    return values


def draft_values(plan: SourcePlan) -> dict[str, Any]:
    """The currency that most of a new shop's orders were charged in."""
    if plan.source.domain_role != "main" or plan.name in plan.workspace.config.source_names:
        return {}
    [orders] = plan.source.only("order").tables
    orders = replace(orders, columns=tuple(map(orders.column, {"order_id", "currency_code", *orders.filter})))
    with closing(open_reader(plan.source, plan.options, plan.settings)) as reader, duckdb.connect() as db:
        batches = reader.read(orders, RawTable(db, orders.identifier)).batches
        counts = Counter(code.upper() for batch in batches for code in batch["currency_code"].to_pylist() if code)
    return {"usual_currency": max(filter(is_currency, counts), key=counts.__getitem__, default=None)}


def read_changes(form: Mapping[str, str]) -> dict[str, Any]:
    changes: dict[str, Any] = {}
    if "close_after_days" in form:
        changes["close_after"] = f"{whole_number(form['close_after_days'], 'The number of days', 0, 366)}d"
        changes["contacts"] = "contacts" in form or None
    if "status" in form:
        if form.get("status_class") not in get_args(StatusClass):
            raise SettingError("status_class_not_chosen")
        changes["status_classes"] = {whole_number(form["status"], "The status", 1, 2**31): form["status_class"]}
    if "refunded_order" in form:
        order = whole_number(form["refunded_order"], "The order's number", 1, 2**31)
        changes["refunds"] = {order: _refund(form.get("day", ""), form.get("amount"))}
    if form.get("cost_currency"):
        changes["currency"] = currency_code(form["cost_currency"])
    if "rate" in form:
        changes["fixed"] = _fixed_rate(form.get("currency", "").strip().upper(), form["rate"].strip())
    return changes


def _refund(day: str, amount: str | None) -> dict[date, str | None]:
    """An order's entry of `refunds`. Without an amount, the refund of that day is taken out."""
    with suppress(ValueError):
        is_amount = amount is None or (re.fullmatch(r"[0-9]{1,14}(\.[0-9]{1,4})?", amount) and Decimal(amount))
        if is_amount and date.fromisoformat(day) <= date.today() + timedelta(1):
            return {date.fromisoformat(day): amount}
    raise SettingError("refund_invalid")


def _fixed_rate(currency: str, rate: str) -> dict[str, str | None]:
    """The entry of rates.fixed. An empty rate takes it out."""
    if not re.fullmatch("[A-Z]{3}", currency) or currency == "EUR":
        raise SettingError("rate_currency_invalid")
    if rate and not (re.fullmatch(r"[0-9]{1,6}(\.[0-9]{1,12})?", rate) and Decimal(rate)):
        raise SettingError("rate_invalid")
    return {currency: rate or None}
