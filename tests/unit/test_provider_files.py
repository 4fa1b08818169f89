"""PayPal's and Stripe's files, as far as raw."""

from datetime import date
from decimal import Decimal

import pytest
from support.loader import CATALOG, Loader

from loaders.errors import LoadError

PAYPAL = {
    "statement": "Date,Description,Currency,Gross ,Fee ,Net,Balance,Transaction ID,Name,Invoice ID,Reference Txn ID\n"
    '6/13/2025,Payment,EUR,"1,190.00",-4.00,"1,186.00","1,186.00",P1,A Buyer,{},P0\n',
    "German": "Datum,Name,Typ,Status,Währung,Brutto,Gebühr,Netto,Transaktionscode,Zugehöriger Transaktionscode,"
    "Rechnungsnummer,Guthaben\n"
    '13.06.2025,A Buyer,Zahlung,Abgeschlossen,EUR,"1.190,00","-4,00","1.186,00",P1,P0,{},"1.186,00"\n',
    "French": "Date;Description;Devise;Brut;Frais;Net;Solde;N° de transaction;Numéro de facture;"
    "Numéro de la transaction de référence\n13/06/2025;Paiement;EUR;1 190,00;-4,00;1 186,00;1 186,00;P1;{};P0\n",
    "Spanish": "Fecha;Descripción;Divisa;Bruto;Comisión;Neto;Saldo;Id. de transacción;Id. de factura;"
    "Id. de referencia de trans.\n13/6/2025;Pago;EUR;1.190,00;-4,00;1.186,00;1.186,00;P1;{};P0\n",
}
HISTORY = "id,Type,Source,Amount,Fee,Net,Currency,Created (UTC),Description\n"
CHARGE = "txn_1,charge,ch_1,10.00,0.50,9.50,eur,2025-06-13 08:00,{}\n"


def loaded(folder, source, text):
    (folder / "Download.CSV").write_text(text, "utf-8")
    loader = Loader(folder, CATALOG[source], path="*.csv")
    loader.load()
    return loader


@pytest.mark.parametrize("form", PAYPAL)
def test_paypal_in_each_language_gives_the_same_row(tmp_path, form):
    loader = loaded(tmp_path, "paypal", PAYPAL[form].format("1001 - A Buyer"))
    columns = "transaction_date, currency, gross, fee, net, balance, transaction_id, invoice_number, reference_id"
    assert loader.sql(f"select {columns} from raw.paypal__transactions") == [
        (date(2025, 6, 13), "EUR", 1190, -4, 1186, 1186, "P1", "1001", "P0")
    ]
    assert not loader.problems()


def test_of_paypals_invoice_field_only_the_number_is_kept(tmp_path):
    kept = {
        "1001_20250613_100000": "1001",
        "1001 - Buyer 2": "1001",
        "INV-2025-007": "INV-2025-007",
        "Buyer 1001": "1001",
        "buyer1001@example.test": None,
        "A Buyer": None,
    }
    header, row = PAYPAL["statement"].splitlines(keepends=True)
    loader = loaded(tmp_path, "paypal", header + "".join(map(row.format, kept)))
    landed = loader.sql("select invoice_number from raw.paypal__transactions order by place_in_file")
    assert [number for (number,) in landed] == list(kept.values())


def test_of_stripes_description_only_numbers_and_charges_are_kept(tmp_path):
    kept = {
        "Order #1003 by A Buyer": "1003",
        "REFUND FOR CHARGE (Invoice UK-2025-7)": "UK-2025-7",
        "Chargeback withdrawal for ch_3Ab9": "ch_3Ab9",
        "buyer.1003@163.example": None,
    }
    loader = loaded(tmp_path, "stripe", HISTORY + "".join(map(CHARGE.format, kept)))
    landed = loader.sql("select description, fee from raw.stripe__transactions order by place_in_file")
    assert landed == [(numbers, Decimal("0.5")) for numbers in kept.values()]


@pytest.mark.parametrize(
    ("source", "text", "right_one"),
    [
        ("paypal", "Date,Type,Status,Currency,Amount\n6/13/2025,Payment,Completed,EUR,5\n", "monthly statement"),
        ("stripe", "id,Created (UTC),Amount,Currency,Fee\nch_1,2025-06-13,5,eur,1\n", "itemised balance report"),
    ],
)
def test_another_export_is_refused_with_the_name_of_the_right_one(tmp_path, source, text, right_one):
    with pytest.raises(LoadError, match=right_one):
        loaded(tmp_path, source, text)
