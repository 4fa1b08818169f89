import shutil
from decimal import Decimal

from support.workspace import ROOT


def test_problems_stay_out_until_the_files_are_mended(ws):
    shutil.copytree(ROOT / "starloom/domains/bank/demo/files/statements", ws.folder / "bank")
    ws.write("pay.csv", "employee_id,first_name,last_name,salary,bonus\n1,A,B,100.50,20\n2,C,D,100,\n3,E,F,100,tbd\n")
    ws.configure(sources={"payroll": {"path": "pay.csv"}, "bank": {"path": "bank/*.sta"}})
    ws.run()
    assert ws.rows("select sum(total_salary) from marts.dim_employees") == [(Decimal("220.5"),)]
    assert ws.problems("payroll") == [("3", "unreadable value")]
    assert [reason for _, reason in ws.problems("bank")] == ["does not balance"]
    assert ws.rows("select count(*), count(distinct statement_key) from marts.fct_bank_transactions") == [(55, 11)]

    ws.write("pay.csv", (ws.folder / "pay.csv").read_text().replace("tbd", "5"))
    [(lost,)] = ws.rows(
        "select sum(closing_balance - opening_balance - entries_sum) from intermediate.int_bank__statements"
    )
    lost_entry = f":61:250618D{-lost:.2f}NTRFNONREF\n:62F:"
    ws.write("bank/2025-06.sta", (ws.folder / "bank/2025-06.sta").read_text().replace(":62F:", lost_entry))
    ws.run()
    assert ws.rows("select sum(total_salary) from marts.dim_employees") == [(Decimal("325.5"),)]
    assert ws.rows("select count(*) from marts.fct_bank_statements") == [(12,)]
    assert ws.rows("from audit.problems") == []
