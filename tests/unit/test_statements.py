import io
import re
import zipfile
from datetime import date
from decimal import Decimal

import pytest
from support.loader import CATALOG, Loader
from support.statements import Entry, camt, mt940

from loaders.errors import LoadError

STATEMENT = """\
:20:REF
:25:DEMO01
:28C:7/1
:60F:D240229EUR10,00
:61:2403010301C100,50NTRFNONREF
:86:Invoice 12
paid late
:61:240302RC0,50NTRFNONREF
:86:166?00GUTSCHRIFT?20Refund?32Café Ltd
:62F:C240302EUR90,
-
"""
WRITTEN_AS = {
    "plain": STATEMENT.encode(),
    "Windows": STATEMENT.replace("\n", "\r\n").encode("cp1252"),
    "UTF-16": STATEMENT.encode("utf-16"),
    "SWIFT envelope": ("\x01{1:F01DEMO}{2:I940}{4:" + STATEMENT.replace("\n-\n", "\n-}{5:}\x03")).encode(),
    "decimal points": STATEMENT.replace(",", ".").encode(),
    "a minus on each debit": STATEMENT.replace("EUR10,", "EUR-10,").replace("RC0,", "RC-0,").encode(),
    "a note after the closing balance": STATEMENT.replace("\n-\n", "\n:86:2 entries\n-\n").encode(),
    "a page of a longer statement": STATEMENT.replace("F:", "M:").encode(),
    "an account for a reference": STATEMENT.replace("NONREF\n:86:I", "NL00DEMO0123456789\nname\n:86:I").encode(),
}
CAMT_02 = """<?xml version="1.0" encoding="ISO-8859-1"?>
<Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.053.001.02"><BkToCstmrStmt><Stmt>
  <Id>A</Id><ElctrncSeqNb>7</ElctrncSeqNb><Acct><Id><Othr><Id>DEMO01</Id></Othr></Id></Acct>
  <Bal><Tp><CdOrPrtry><Cd>PRCD</Cd></CdOrPrtry></Tp><Amt Ccy="EUR">10</Amt><CdtDbtInd>DBIT</CdtDbtInd>
    <Dt><Dt>2024-02-29</Dt></Dt></Bal>
  <Bal><Tp><CdOrPrtry><Cd>CLBD</Cd></CdOrPrtry></Tp><Amt Ccy="EUR">90.50</Amt><CdtDbtInd>CRDT</CdtDbtInd>
    <Dt><Dt>2024-03-01</Dt></Dt></Bal>
  <Ntry><Amt Ccy="EUR">100.50</Amt><CdtDbtInd>CRDT</CdtDbtInd><Sts>BOOK</Sts>
    <BookgDt><DtTm>2024-03-01T23:30:00-05:00</DtTm></BookgDt>
    <NtryDtls><TxDtls><Refs><EndToEndId>NOTPROVIDED</EndToEndId></Refs>
      <RltdPties><Dbtr><Nm>Café &amp; Co</Nm></Dbtr><DbtrAcct><Id><IBAN>NL00DEMO01</IBAN></Id></DbtrAcct>
        <Cdtr><Nm>The shop</Nm></Cdtr></RltdPties>
      <RmtInf><Ustrd>Order 12</Ustrd><Ustrd>3 cups</Ustrd><Strd><CdtrRefInf><Ref>R-12</Ref></CdtrRefInf></Strd></RmtInf>
    </TxDtls></NtryDtls></Ntry>
  <Ntry><Amt Ccy="EUR">5</Amt><CdtDbtInd>DBIT</CdtDbtInd><Sts>PDNG</Sts></Ntry>
</Stmt></BkToCstmrStmt></Document>"""
CAMT_08 = re.sub("<Sts>(.*?)</Sts>", r"<Sts><Cd>\1</Cd></Sts>", CAMT_02.replace("001.02", "001.08"))
CAMT_08 = re.sub("<Nm>.*?</Nm>", r"<Pty>\g<0></Pty>", CAMT_08)


def zipped(**members):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return content.getvalue()


CAMT_AS = {
    "version 02": CAMT_02.encode("latin-1"),
    "version 08": CAMT_08.encode("latin-1"),
    "UTF-16": CAMT_08.replace("ISO-8859-1", "UTF-16").encode("utf-16"),
    "with a prefix": re.sub(r"<(/?)(?=\w)", r"<\1c:", CAMT_08).replace("xmlns", "xmlns:c").encode("latin-1"),
    "a page": re.sub("PRCD|CLBD", "ITBD", CAMT_08).encode("latin-1"),
    "zipped on a Mac": zipped(**{"March/": "", "March/a.xml": CAMT_08.encode("latin-1"), "__MACOSX/._a.xml": "\0"}),
}
# A narrative, and then its reference, its other party and the text that is searched for orders.
NARRATIVES = {
    "166?00CREDIT?20EREF+A-7?21SVWZ+Order 1003?2220 cups for the office, ord?23er 1004?31DE00?32A firm": (
        ("A-7", "A firm", "DE00", "A-7 Order 1003 20 cups for the office, order 1004")
    ),
    "166?20EREF+NOTPROVIDED?21MREF+1001?22SVWZ+Order 1003": (None, None, None, "Order 1003"),
    "/EREF/A-7//CNTP/NL00/DEMONL2A/A firm/A town//REMI/USTD//Order 10\n03/": (
        ("A-7", "A firm", "NL00", "A-7 USTD//Order 1003")
    ),
    f"{'x' * 62} 10\n03\n20 cups": (None, None, None, f"{'x' * 62} 1003 20 cups"),
}


def loaded(folder, **files):
    for name, content in files.items():
        (folder / f"{name}.sta").write_bytes(content)
    loader = Loader(folder, CATALOG["bank"], path="*.sta")
    loader.load()
    return loader


@pytest.mark.parametrize("form", WRITTEN_AS)
def test_a_statement_as_banks_write_it_counts_once_in_two_files(tmp_path, form):
    loader = loaded(tmp_path, a=WRITTEN_AS[form], b=STATEMENT.replace("REF\n:25", "OTHER\n:25").encode())
    assert loader.sql("select account, currency, opening_balance, closing_balance from raw.bank__statements") == [
        ("DEMO01", "EUR", -10, 90)
    ]
    assert loader.sql("select amount, description from raw.bank__transactions order by value_date") == [
        (Decimal("100.5"), "Invoice 12 paid late"),
        (Decimal("-0.5"), "Café Ltd Refund"),
    ]
    assert [reason for _, reason, _ in loader.problems()] == ["encoding is a guess"] * (form == "Windows")


def test_what_cannot_be_read_is_a_problem_and_the_rest_loads(tmp_path):
    faulty = STATEMENT.replace(":61:2403010301", ":61:soon") + STATEMENT.partition(":62F:")[0]
    loader = loaded(tmp_path, a=(faulty + STATEMENT).encode(), b=b"Dear customer, ...")
    assert len(loader.rows("statements")) == 1
    assert [record for record, _, _ in loader.problems()] == ["a.sta statement 1", "a.sta statement 2", "b.sta"]
    assert "no closing balance" in loader.problems()[1][2]


def test_no_line_of_a_statement_is_logged(tmp_path, caplog):
    assert loaded(tmp_path, a=WRITTEN_AS["an account for a reference"]).rows()
    assert not caplog.records


def test_a_key_is_the_one_that_the_first_release_gave(tmp_path):
    keys = loaded(tmp_path, a=STATEMENT.encode()).sql("select transaction_key from raw.bank__transactions order by 1")
    assert keys == [("2cbc3b6bb1ad79047adb-1",), ("2cbc3b6bb1ad79047adb-2",)]


def test_a_page_with_no_statement_number_and_a_debit_with_a_minus_load(tmp_path):
    loader = loaded(tmp_path, a=mt940(0, [Entry(1, -100)], number=" /1").replace("D100,", "D-100,").encode())
    assert loader.sql("select statement_number, amount from raw.bank__statements, raw.bank__transactions") == [
        ("/1", -100)
    ]


def test_entries_with_no_transaction_type_load(tmp_path):
    statement = mt940(0, [Entry(1, -430, "rent"), Entry(2, 5, "sale")]).replace("NTRFNONREF", "//19239810200")
    loader = loaded(tmp_path, a=statement.replace("D430,", "DR430,").encode())
    entries = loader.sql("select amount, description, reference from raw.bank__transactions order by 1")
    assert entries == [(-430, "rent", None), (5, "sale", None)]


@pytest.mark.parametrize("place", ["<NtryDtls>", "<RmtInf>"])
@pytest.mark.parametrize(
    ("charges", "sent", "kept"),
    [
        ('<Rcrd><Amt Ccy="EUR">5</Amt><CdtDbtInd>DBIT</CdtDbtInd><ChrgInclInd>true</ChrgInclInd></Rcrd>', "100", 5),
        ('<Rcrd><Amt Ccy="EUR">5</Amt><ChrgInclInd>false</ChrgInclInd></Rcrd>', "100", 0),
        ('<Amt Ccy="EUR">5</Amt>', "100", 5),
        ('<Amt Ccy="EUR">5</Amt>', "95.00", 0),
        ('<Amt Ccy="USD">5</Amt>', "100", 0),
    ],
)
def test_charges_count_where_they_are_part_of_the_entry(tmp_path, place, charges, sent, kept):
    instructed = f'<TxDtls><AmtDtls><InstdAmt><Amt Ccy="EUR">{sent}</Amt></InstdAmt></AmtDtls>'
    statement = camt(0, [Entry(1, 95, "order 7")]).replace("<TxDtls>", instructed)
    loader = loaded(tmp_path, a=statement.replace(place, f"<Chrgs>{charges}</Chrgs>{place}").encode())
    assert loader.sql("select amount, charges from raw.bank__remittances") == [(95, kept)]


@pytest.mark.parametrize("narrative", NARRATIVES)
def test_a_narrative_gives_the_reference_the_party_and_whole_words(tmp_path, narrative):
    assert loaded(tmp_path, a=mt940(0, [Entry(1, 5, narrative)]).encode()).sql("""
        select reference, counterparty_name, counterparty_account, remittance_text
        from raw.bank__transactions, raw.bank__remittances""") == [NARRATIVES[narrative]]


@pytest.mark.parametrize("form", CAMT_AS)
def test_camt_as_banks_write_it_gives_its_booked_entries(tmp_path, form):
    loader = loaded(tmp_path, a=CAMT_AS[form])
    assert loader.sql(
        "select account, statement_number, currency, opening_balance, closing_balance from raw.bank__statements"
    ) == [("DEMO01", "7", "EUR", -10, Decimal("90.5"))]
    assert loader.sql(
        "select booking_date, amount, reference, counterparty_account, description from raw.bank__transactions"
    ) == [(date(2024, 3, 1), Decimal("100.5"), "R-12", "NL00DEMO01", "Café & Co Order 12 3 cups")]
    assert not loader.problems()


def test_a_batch_is_one_transaction_and_is_taken_apart_only_if_its_payments_add_up(tmp_path):
    batches = [Entry(1, 30, [(10, "a"), (20, "b")]), Entry(2, 29, [(10, "c"), (20, "d")])]
    loader = loaded(tmp_path, a=camt(0, batches).encode())
    assert loader.sql("select amount, description from raw.bank__transactions order by 2") == [(30, "a b"), (29, "c d")]
    remittances = loader.sql("select amount, remittance_text from raw.bank__remittances order by 2")
    assert remittances == [(10, "a"), (20, "b"), (29, "c d")]


def test_a_file_that_is_no_sound_statement_is_a_problem_that_says_why(tmp_path):
    (tmp_path / "secret").write_text("a secret")
    sound = camt(0, [Entry(1, 5, "text")])
    entity = f'<!DOCTYPE d [<!ENTITY e SYSTEM "{(tmp_path / "secret").as_uri()}">]>'
    faults = {
        "DOCTYPE": (entity + sound.replace("text", "&e;")).encode(),
        "camt.052": sound.replace("Stmt>", "Rpt>").encode(),
        "cut short at line 1": sound[:300].encode(),
        "no closing balance": sound.replace("CLBD", "CLAV").encode(),
        "not an amount": sound.replace(">5<", ">5e9<").encode(),
        "zip file that is cut short": zipped(a=sound)[:100],
        "neither": zipped(a=b"%PDF-1.7 \xff\0"),
    }
    loader = loaded(tmp_path, **{str(number): content for number, content in enumerate(faults.values())})
    assert [why in detail for why, (_, _, detail) in zip(faults, loader.problems(), strict=True)] == [True] * 7
    assert not loader.rows("transactions")


def test_a_zip_that_unpacks_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("starloom.domains.bank.reader.MOST_BYTES", 2**20)
    with pytest.raises(LoadError, match="over the limit of 1 MB"):
        loaded(tmp_path, a=zipped(a=" " * 2**21))
