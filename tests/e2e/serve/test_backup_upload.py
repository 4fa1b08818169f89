"""What the console says of a backup before it is used, and what it keeps."""

from support.backups import shop_backup

from starloom.server.database_address import DatabaseAddress
from starloom.workspace.folder import Workspace

SEPTEMBER = {1: "2025-09-01", 2: "2025-09-30"}
DECEMBER = SEPTEMBER | {3: "2025-12-20"}


def test_an_older_backup_is_named_in_the_preview_and_the_newer_upload_is_kept(forms, ws):
    def upload(purpose, name, orders):
        token = forms.post("/uploads", params={"name": name, "token": ""}, content=shop_backup(orders)).text
        preview = forms.post("/drafts", data={"purpose": purpose, "source": "opencart", "token": token})
        forms.post(preview.url, data={"save": "on"}).raise_for_status()
        return preview.text

    def kept():
        return {path.read_bytes() for path in (ws.folder / ".starloom/uploads").rglob("*.sql")}

    assert "to 20 December 2025 (the last is no. 3)" in upload("add", "shop.sql", DECEMBER)
    ws.load()
    assert "shop.sql is older than what is loaded" in upload("replace", "shop.sql", SEPTEMBER)
    assert "other.sql seems to be of another shop" in upload("replace", "other.sql", {1: "2024-01-01"})
    ws.call("load", expect=1)
    assert shop_backup(DECEMBER) in kept()
    assert "older" not in upload("replace", "new.sql", DECEMBER | {4: "2025-12-21"})
    ws.load()
    assert kept() == {shop_backup(DECEMBER | {4: "2025-12-21"})}


def test_the_form_can_do_without_encryption_for_either_kind(ws):
    form = {"host": "127.0.0.1", "database": "a", "user": "b", "password": "c", "unencrypted": "on"}
    for kind, option in (("mysql", "?ssl_disabled=true"), ("postgresql", "?sslmode=disable")):
        url = DatabaseAddress.from_form(form | {"kind": kind}, None).url()
        ws.configure(sources={"opencart": {"url": url}})
        assert url.endswith(option) and DatabaseAddress.of_source(Workspace(ws.folder), "opencart").is_unencrypted
