"""What the console's forms store, and what they refuse."""

import io
import os
import shutil
import socket
import sqlite3
import subprocess
import zipfile
from datetime import UTC, datetime, timedelta

import pytest
from apprise import Apprise
from support.mariadb import PASSWORD
from support.processes import free_port
from support.statements import IBAN, Entry, camt
from support.workspace import ROOT

from loaders.landing.raw_table import stamp
from starloom.common.progress import Progress
from starloom.history.health import Health
from starloom.history.runs import Run
from starloom.server.console import uploading
from starloom.server.schedules import Schedules
from starloom.setup.remove import plan_removal, remove_source
from starloom.workspace.config import expand
from starloom.workspace.folder import Workspace

CSV = b"id,name\n1,Kettle\n"
AS_TEXT = {"Accept": "text/plain"}


def preview_files(forms, files, **fields):
    token = ""
    for name, content in files.items():
        token = forms.post("/uploads", params={"name": name, "token": token}, content=content).raise_for_status().text
    return forms.post("/drafts", data={"purpose": "add", "token": token} | fields)


def preview_database(forms, database, /, **fields):
    login = {"kind": "mysql", "host": "127.0.0.1", "port": database.port, "user": "reader", "password": PASSWORD}
    form = {"purpose": "add", "name": "stock", "database": database.name} | login | fields
    return forms.post("/drafts", data=form, headers=AS_TEXT)


def save(forms, preview, tables=()):
    return forms.post(preview.url, data={"save": "on", "tables": tables})


def uploaded(ws):
    return sorted(path.name for path in ws.folder.glob(".starloom/uploads/[!.]*/*"))


def test_two_browsers_and_a_second_click_all_hear_that_it_was_added(forms, ws):
    first, second = (preview_files(forms, {"a.csv": CSV}, name="Stock") for _ in range(2))
    other = preview_files(forms, {"a.csv": CSV + b"2,Toaster\n"}, name="Stock")
    for reply in (save(forms, first), save(forms, first), forms.get(first.url), save(forms, second)):
        assert "Stock was added." in reply.text
    assert "Another source has that name" in save(forms, other).text
    assert ws.load().total("succeeded") == 1


def test_a_database_gains_tables_by_either_way(forms, ws, mariadb):
    stock = mariadb.database("".join(f"create table {name} (id int primary key);" for name in "abc"))
    preview = preview_database(forms, stock)
    assert "Nothing is saved yet" in save(forms, preview, ["a"]).text, "other ticks are previewed first"
    save(forms, preview, ["a"])
    preview = preview_database(forms, stock)
    save(forms, preview, ["b"])
    assert "was added" in save(forms, preview, ["b"]).text
    assert "was saved" in save(forms, forms.post("/drafts", data={"purpose": "extend", "source": "stock"}), ["c"]).text
    assert [table.table for table in ws.load().tables] == ["a", "b", "c"]
    assert (ws.folder / ".env").read_text().count("PASSWORD") == 1

    # Taken out of starloom.yml by hand, it leaves its YAML and its variable.
    ws.configure(sources={})
    assert "was added" in save(forms, preview_database(forms, stock)).text and len(ws.load().tables) == 3


@pytest.mark.parametrize(
    ("fields", "advice"),
    [
        ({"kind": "sqlite"}, "kind of database"),
        ({"host": "${STARLOOM_PASSWORD}"}, "The server is a name"),
        ({"host": "127.0.0.1:3306"}, "a field of its own"),
        ({"port": "0"}, "The port is a number"),
        ({"database": "mysql?init_command=select 1"}, "name of the database"),
        ({"database": "${HOME}"}, "name of the database"),
        ({"user": "${HOME}"}, "Access denied for user '${HOME}'"),
        ({"password": "a\nPATH=b"}, "one line each"),
        ({"kind": "postgresql", "password": ""}, "Type the password"),
        ({"name": " - "}, "Give the source a name"),
        ({"source": "../x"}, "no such source"),
    ],
)
def test_a_slip_in_the_database_form_gets_advice_about_the_form(forms, ws, mariadb, fields, advice):
    reply = preview_database(forms, mariadb.database(), **fields)
    assert reply.status_code == 409 and advice in reply.text and "sources." not in reply.text
    assert not (ws.folder / ".env").exists()


def test_a_postgresql_that_does_not_answer_is_said_once(forms):
    form = {"purpose": "add", "name": "My stock", "kind": "postgresql", "host": "127.0.0.1", "port": free_port()}
    reply = forms.post("/drafts", data=form | {"database": "a", "user": "b", "password": "hunter2"}, headers=AS_TEXT)
    assert reply.text.startswith("My stock: cannot connect to 127.0.0.1: Connection refused.")


def test_a_server_that_never_greets_is_given_up_as_one_that_is_not_there(forms, monkeypatch):
    monkeypatch.setattr("loaders.databases.connection.CONNECT_SECONDS", 0.2)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        form = {"purpose": "add", "name": "Stock", "kind": "mysql", "host": "127.0.0.1", "database": "a", "user": "b"}
        reply = forms.post("/drafts", data=form | {"port": silent.getsockname()[1]}, headers=AS_TEXT)
    assert "cannot connect" in reply.text and "timed out" in reply.text


def test_the_overview_is_no_newer_than_what_readers_see(forms, ws):
    save(forms, preview_files(forms, {"a.csv": CSV}, name="Stock"))
    [file] = ws.folder.glob(".starloom/uploads/stock/*")
    os.utime(file, (noon := datetime(2024, 3, 4, 12).timestamp(), noon))
    forms.service.queue.stop(1)
    ws.load()
    Health(Workspace(ws.folder)).record_publish({})
    file.unlink()
    assert "as of 4 Mar 2024, 12:00" in forms.get("/").text

    forms.post("/settings/currency", data={"currency": "PLN"})
    forms.post(f"/runs/{forms.service.queue.waiting[0].record.id}/stop")
    assert "The figures are behind" in (overview := forms.get("/").text) and "no problems" not in overview


def test_a_stored_password_goes_to_no_other_server_and_no_browser(forms, ws, mariadb, monkeypatch):
    stock = mariadb.database("create table a (id int primary key)")
    save(forms, preview_database(forms, stock), ["a"])
    change = {"purpose": "replace", "source": "stock", "password": ""}
    for elsewhere in ({"host": "localhost"}, {"port": free_port()}, {"unencrypted": "on"}):
        assert "Type the password again" in preview_database(forms, stock, **change | elsewhere).text
    kept = preview_database(forms, stock, **change, user="replica")
    assert "Use it from now on" in kept.text

    save(forms, preview_database(forms, stock, **change | {"host": "localhost", "password": PASSWORD}))
    assert "changed in the meantime" in save(forms, kept).text

    monkeypatch.setenv("STOCK_URL", stock.url())
    ws.configure(sources={"stock": {"url": "${STOCK_URL}"}})
    assert str(stock.port) not in forms.get("/sources/stock").text


@pytest.mark.parametrize(
    "name", ["../../models/a.csv", "..\\..\\a.csv", ".a.csv", "${HOME}*[.csv", "~$a.csv", "é" * 300 + ".csv"]
)
def test_an_upload_stays_among_the_uploads_whatever_its_name(forms, ws, name):
    save(forms, preview_files(forms, {name: CSV}, name="Stock"))
    [path] = ws.files_holding("Kettle")
    assert path.startswith(".starloom/uploads/stock/") and ws.load().total("succeeded") == 1


def test_uploads_have_limits_stay_out_of_git_and_go_with_their_source(forms, ws, monkeypatch):
    assert forms.post("/uploads?name=model.py", content=b"x").status_code == 415
    assert forms.post("/uploads?name=a.csv&token=../../models", content=b"x").status_code == 409
    declared = forms.post("/uploads?name=a.csv", content=b"x", headers={"Content-Length": str(2**28 + 1)})
    assert declared.status_code == 413 and "256 MB" in declared.text
    with monkeypatch.context() as patch:
        patch.setattr(uploading, "SPREADSHEETS", uploading.FileKind("a spreadsheet", (".csv",), 20))
        assert forms.post("/uploads?name=a.csv", content=iter([CSV, CSV])).status_code == 413
    assert "Choose a backup" in preview_files(forms, {"a.csv": CSV}, source="opencart").text
    assert not ws.files_holding("Kettle")

    ws.write(".gitignore", "")
    save(forms, preview_files(forms, {"a.csv": CSV}, name="Stock"))
    subprocess.run(["git", "init", "-q"], cwd=ws.folder, check=True)
    assert b"uploads" not in subprocess.check_output(["git", "status", "-uall"], cwd=ws.folder)
    remove_source(plan_removal(Workspace(ws.folder), "stock", Progress()), Progress())
    assert not ws.files_holding("Kettle")
    assert "was added" in save(forms, preview_files(forms, {"a.csv": CSV}, name="Stock")).text


def test_a_file_that_cannot_be_read_replaces_nothing(forms, ws):
    save(forms, preview_files(forms, {"a.csv": CSV}, name="Stock"))
    reply = preview_files(forms, {"a.csv": b"%PDF-1.7"}, purpose="replace", source="stock")
    assert "a.csv is a PDF" in reply.text and ".starloom" not in reply.text and ws.load().total("succeeded") == 1


def test_statements_accumulate_even_under_one_name(forms, ws, tmp_path):
    shutil.copytree(ROOT / "starloom/domains/bank/demo/files/statements", tmp_path / "bank")
    january, february, march = (path.read_bytes() for path in sorted((tmp_path / "bank").iterdir())[:3])
    save(forms, preview_files(forms, {"export.sta": january}, source="bank"))
    more = {"export.sta": february, "again.sta": january, "march.sta": march}
    save(forms, preview_files(forms, more, purpose="replace", source="bank"))
    assert uploaded(ws) == ["export (2).sta", "export.sta", "march.sta"] and ws.load().tables[0].succeeded == 3
    forms.post("/sources/bank/delete-file", data={"file": "../../hash.key"})
    forms.post("/sources/bank/delete-file", data={"file": "march.sta"})
    assert uploaded(ws) == ["export (2).sta", "export.sta"] and (ws.folder / ".starloom/hash.key").exists()


def test_camt_files_loose_and_zipped_go_by_their_own_names(forms, ws):
    rent, charge, refund, sale = Entry(1, -10, "rent"), Entry(2, -5, "card"), Entry(2, 5, "card"), Entry(3, 40, "sale")
    with zipfile.ZipFile(zipped := io.BytesIO(), "w") as archive:
        archive.writestr("late.xml", camt(90, [charge, refund, sale], number=2))
    files = {"early.xml": camt(100, [rent, charge, refund]).encode(), "june.zip": zipped.getvalue()}
    save(forms, preview_files(forms, files, source="bank"))
    ws.run()
    table = "/tables/raw.bank__statements"
    lines = forms.get(f"{table}/download.csv?sort=file").text.splitlines()
    assert [line.partition(",")[0] for line in lines[1:]] == ["early.xml", "june.zip/late.xml"]
    assert ">0 rows<" in forms.get(f"{table}?search=uploads").text
    assert f"Account {IBAN} on 2025-06-02." in forms.get("/problems?text=account+overlap+unclear").text


def test_rates_are_given_fixed_or_as_a_file(forms, ws):
    ws.configure(sources={"opencart": {"path": "shop.sql"}})
    assert "above zero" in forms.post("/sources/rates/settings", data={"currency": "VND", "rate": "0,5"}).text
    forms.post("/sources/rates/settings", data={"currency": "vnd", "rate": "0.000036"})
    rates = b"date,currency,units_per_eur\n2024-01-02,AED,4.01\n"
    save(forms, preview_files(forms, {"rates.csv": rates}, purpose="replace", source="rates"))
    page = forms.get("/sources/rates").text
    assert "1 VND is 0.000036 EUR" in page and "rates.csv" in page
    forms.post("/sources/rates/delete-file")
    assert not Workspace(ws.folder).config.sources.rates.path and not uploaded(ws)


def test_a_schedule_is_set_in_words_and_a_missed_one_runs_at_the_start(forms, ws):
    page = forms.post("/schedules", data={"job": "all_sources", "frequency": "Monday to Friday", "time": "06:30"}).text
    assert "At 06:30 on Monday through Friday" in page and ", 06:30 " in page and "* *" not in page
    service = forms.service

    def missed():
        service.queue.waiting.clear()
        restarted = Schedules(service.queue, jobs := service.workspace.config.jobs)
        restarted.set(jobs)
        restarted.submit_due()
        restarted.submit_due()
        return [queued.record.job for queued in service.queue.waiting]

    assert missed() == []
    last_week = stamp(datetime.now(UTC) - timedelta(days=7))
    with sqlite3.connect(service.history.path) as db:
        db.execute("update scheduled_jobs set since = ?", (last_week,))
    service.history.save(Run("run", "all_sources", status="stopped"))
    assert missed() == ["all_sources"]
    service.history.save(Run("run", "all_sources", status="published"))
    assert missed() == []

    with sqlite3.connect(service.history.path) as db:
        db.execute("update scheduled_jobs set since = ?", (last_week,))
        db.execute("update runs set started_at = ?", (last_week,))
    passed = f"{datetime.now() - timedelta(minutes=5):%H:%M}"
    page = forms.post("/schedules", data={"job": "all_sources", "frequency": "Every day", "time": passed}).text
    assert missed() == [] and f'value="{passed}"' in page and "<option selected>Every day" in page
    assert "Nothing is scheduled" in forms.post("/schedules/remove", data={"job": "all_sources"}).text


def test_an_address_that_is_added_again_is_told_once_and_takes_the_new_password(forms, ws, webhook):
    account = {"to": "me@example.com", "sender": "shop@example.com", "host": "127.0.0.1", "port": "587"}
    for password in ("mistyped", "hunter2"):
        forms.post("/settings/notify/chat", data={"address": webhook.url}).raise_for_status()
        forms.post("/settings/notify/mail", data=account | {"password": password}).raise_for_status()
    _, mail = Workspace(ws.folder).config.notify
    assert Apprise.instantiate(expand(mail, "notify")).password == "hunter2" and not ws.files_holding("mistyped")


@pytest.mark.parametrize("login", [{"password": "café"}, {"user": "zoë", "password": "tea"}])
def test_a_mail_login_that_could_never_be_sent_is_refused(forms, ws, login):
    account = {"to": "me@example.com", "sender": "shop@example.com", "host": "127.0.0.1", "port": "587"}
    assert "an app password" in forms.post("/settings/notify/mail", data=account | login).text
    assert not (ws.folder / ".env").exists()


def test_addresses_to_notify_are_added_tried_and_removed_and_never_shown(forms, ws, webhook):
    for address in (f"{webhook.url}?template=/etc/passwd", "syslog://", f"{webhook.url} {webhook.url}", "${HOME}"):
        assert forms.post("/settings/notify/chat", data={"address": address}).status_code == 409
    forms.post("/settings/notify/chat", data={"address": f"{webhook.url}hunter2"})
    assert "was sent" in forms.post("/settings/notify/trial").text and "a trial" in webhook.received[0]

    password = " hunter2 @/:?#%41&'"
    account = {"to": "me+shop@example.com", "sender": "shop@example.com", "host": "127.0.0.1", "port": "465"}
    page = forms.post("/settings/notify/mail", data=account | {"password": password}).text
    assert "to me+shop@example.com" in page and "hunter2" not in page and ws.files_holding("hunter2") == [".env"]
    mail = Apprise.instantiate(expand(Workspace(ws.folder).config.notify[1], "notify"))
    assert (mail.user, mail.password, mail.smtp_host, mail.port) == ("shop@example.com", password, "127.0.0.1", 465)
    assert (mail.secure_mode, mail.from_addr[1], mail.targets[0][1]) == ("ssl", "shop@example.com", account["to"])

    for key in [part.partition('"')[0] for part in page.split('name="key" value="')[1:]]:
        forms.post("/settings/notify/remove", data={"key": key})
    assert not Workspace(ws.folder).config.notify and not ws.files_holding("hunter2")
    assert "NOTIFY_PASSWORD" not in os.environ
