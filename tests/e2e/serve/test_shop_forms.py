"""The forms for several shops, refunds and the providers' downloads. They are checked by loads, with no build."""

from datetime import date, timedelta
from decimal import Decimal

import pytest
from support.backups import shop_backup
from support.mariadb import PASSWORD
from support.shops import empty_shop

from loaders.errors import LoadError

WORKING_FILE = ".starloom/warehouse.duckdb"
AS_TEXT = {"Accept": "text/plain"}
PAYPAL = "Date,Description,Currency,Gross,Fee,Net,Balance,Transaction ID,Invoice ID,Reference Txn ID\n"


@pytest.fixture
def shop(forms, ws):
    ws.write("shop.sql", shop_backup({1: "2024-01-05"}))
    ws.configure(sources={"opencart": {"path": "shop.sql"}})
    forms.service.reload()


def test_a_second_shop_is_added_by_its_address_and_is_named_in_mail(forms, ws, shop, mariadb, webhook):
    ws.configure(**ws.config, notify=[webhook.url])
    database = mariadb.database(empty_shop() + "insert into oc_order (order_id, total) values (1, 7)")
    form = {"purpose": "add", "another": "opencart", "name": "UK", "kind": "mysql", "database": database.name}
    form |= {"host": "127.0.0.1", "port": database.port, "user": "reader", "password": PASSWORD}
    assert (preview := forms.post("/drafts", data=form, headers=AS_TEXT)).is_success, preview.text
    assert "Shop (UK) was added" in forms.post(preview.url, data={"save": "on"}).text
    assert "Shop (opencart)" in forms.get("/add/opencart").text
    ws.load()
    assert ws.rows("select total from raw.uk__order", WORKING_FILE) == [(7,)]

    database.sql("drop table oc_order")
    with pytest.raises(LoadError):
        ws.load()
    [mail] = webhook.received
    assert "Shop (UK)" in mail and "opencart" not in mail


def test_a_refund_is_kept_beside_the_owners_own_file_until_it_is_deleted(forms, ws, shop):
    def give(**fields):
        refund = {"refunded_order": "1", "day": "2024-02-01"} | fields
        return forms.post("/sources/opencart/settings", data=refund, headers=AS_TEXT)

    def loaded():
        ws.load()
        assert ws.rows("select amount from raw.refunds__refunds", WORKING_FILE) == [(1,)]
        return ws.rows("select shop, order_id, date, amount from raw.settings__refunds order by date", WORKING_FILE)

    ws.write("refunds.csv", "order_id,date,amount\n1,2024-01-20,1.00\n")
    ws.configure(sources=ws.config["sources"] | {"refunds": {"path": "refunds.csv"}})
    slips = [{"amount": each} for each in ("", "0", "-2", "1,5", "1e3")]
    for slip in (*slips, {"amount": "2", "day": "2024-02-30"}, {"amount": "2", "day": date.today() + timedelta(9)}):
        assert "an amount above zero" in give(**slip).text, slip
    for fields in ({"amount": "9"}, {"amount": "2.50"}, {"amount": "3", "day": "2024-03-01"}):
        give(**fields).raise_for_status()
    refunds = [("opencart", 1, date(2024, 2, 1), Decimal("2.50")), ("opencart", 1, date(2024, 3, 1), 3)]
    assert loaded() == refunds
    give().raise_for_status()
    assert loaded() == refunds[1:]


def test_a_providers_downloads_join_the_earlier_ones(forms, ws):
    for purpose, row in (
        ("add", "6/13/2024,Payment,EUR,10,-1,9,9,P1"),
        ("replace", "6/14/2024,Payment,EUR,5,0,5,14,P2"),
    ):
        token = forms.post("/uploads", params={"name": "Download.CSV"}, content=f"{PAYPAL}{row},,\n").text
        preview = forms.post("/drafts", data={"purpose": purpose, "source": "paypal", "token": token})
        assert ".starloom" not in preview.text
        forms.post(preview.url, data={"save": "on"}).raise_for_status()
    ws.load()
    assert ws.rows("select transaction_id from raw.paypal__transactions order by 1", WORKING_FILE) == [("P1",), ("P2",)]


def test_a_new_currency_takes_one_run_also_with_no_shop(forms, ws):
    ws.configure(sources={"paypal": {"path": "paypal/*"}, "stripe": {"path": "stripe/*"}})
    forms.post("/settings/currency", data={"currency": "PLN"}).raise_for_status()
    assert len(forms.service.queue.waiting) == 1
