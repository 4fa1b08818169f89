"""The page Settings: the currency, the digest, and the addresses to notify, whose secrets go into .env."""

import re
from collections.abc import Mapping
from urllib.parse import parse_qs, quote, unquote, urlencode

from fastapi import APIRouter, Response

from loaders.errors import SettingError
from loaders.landing.extract import keyed_hash
from starloom.common.errors import RunError
from starloom.outputs.notifications import send_trial
from starloom.server.console.options import currency_code
from starloom.server.console.responses import redirect, render
from starloom.server.database_address import CONTROL_CHARACTER, HOST
from starloom.server.service import Form, FreshWorkspace, Served
from starloom.setup import config_file, passwords
from starloom.workspace.config import expand
from starloom.workspace.folder import Workspace, reserved_names

router = APIRouter(prefix="/settings", include_in_schema=False)

OWNER = "notify"
MAILBOX = re.compile(r"[\w.+-]+@[\w-]+(\.[\w-]+)+")
# No options, and no other services: some of those read a file, or talk to this machine's own programs.
CHAT_ADDRESS = re.compile(
    r"(https://(hooks\.slack\.com|discord\.com)/|(slack|discord|tgram|ntfys?|jsons?)://)(?!.*://)[\w.~:@/%+=-]+"
)
IMPLICIT_TLS_PORT = "465"


@router.get("")
def show(workspace: FreshWorkspace, done: str = "") -> Response:
    recipients = {_key(workspace, address): _describe(_expanded(address)) for address in workspace.config.notify}
    return render("settings", config=workspace.config, recipients=recipients, done=done)


@router.post("/currency")
def set_currency(service: Served, form: Form) -> Response:
    with service.changing() as workspace:
        config_file.change(workspace.folder, {"currency": currency_code(form.get("currency", ""))})
    # Settings land with the run of any source, so one is enough.
    if name := next((name for name in workspace.config.source_names if name not in reserved_names()), None):
        service.refresh(name)
    return redirect("/", saved=name) if name else redirect("/settings", done="saved")


@router.post("/digest")
def set_digest(service: Served, form: Form) -> Response:
    with service.changing() as workspace:
        config_file.change(workspace.folder, {"digest": form.get("digest") or None})
    return redirect("/settings", done="saved")


@router.post("/notify/mail")
def add_mail(service: Served, form: Form) -> Response:
    """Adds a mail address. One that is there already takes the new password."""
    password = form.get("password", "")
    if not password or CONTROL_CHARACTER.search(password):
        raise SettingError("mail_password_missing")
    login, server = _mail_address(form)
    # Python's smtplib can only sign in with ASCII, so no message would ever be sent.
    if not (unquote(login) + password).isascii():
        raise SettingError("mail_login_not_ascii")
    with service.changing() as workspace:
        earlier = [each for each in workspace.config.notify if each.startswith(login) and each.endswith(server)]
        _replace(workspace, earlier, [f"{login}{passwords.store(workspace.folder, OWNER, password)}{server}"])
    return redirect("/settings", done="saved")


@router.post("/notify/chat")
def add_chat(service: Served, form: Form) -> Response:
    address = form.get("address", "").strip()
    if not CHAT_ADDRESS.fullmatch(address) or not _describe(address):
        raise SettingError("chat_address_invalid")
    with service.changing() as workspace:
        if address not in map(_expanded, workspace.config.notify):
            _replace(workspace, [], [passwords.store(workspace.folder, OWNER, address)])
    return redirect("/settings", done="saved")


@router.post("/notify/remove")
def remove(service: Served, form: Form) -> Response:
    with service.changing() as workspace:
        if chosen := [each for each in workspace.config.notify if _key(workspace, each) == form.get("key")]:
            _replace(workspace, chosen, [])
    return redirect("/settings", done="saved")


@router.post("/notify/trial")
def try_out(workspace: FreshWorkspace) -> Response:
    if failures := send_trial(workspace):
        raise RunError("several_faults", faults=failures)
    return redirect("/settings", done="sent")


def _mail_address(form: Mapping[str, str]) -> tuple[str, str]:
    """The Apprise URL of a mail account: the part before its password, and the part after it."""
    to, sender, host, port, user = (form.get(name, "").strip() for name in ("to", "sender", "host", "port", "user"))
    if not MAILBOX.fullmatch(to) or not MAILBOX.fullmatch(sender):
        raise SettingError("mailbox_invalid")
    if not re.fullmatch(HOST, host) or not re.fullmatch("[0-9]{1,5}", port):
        raise SettingError("mail_server_invalid")
    options = {"smtp": host, "mode": "ssl" if port == IMPLICIT_TLS_PORT else "starttls", "from": sender, "to": to}
    return f"mailtos://{quote(user or sender, safe='')}:", f"@{host}:{port}?{urlencode(options)}"


def _replace(workspace: Workspace, old: list[str], new: list[str]) -> None:
    """Takes addresses out of `notify:`, with their secrets in .env, and adds others."""
    kept = [each for each in workspace.config.notify if each not in old]
    config_file.change(workspace.folder, {"notify": [*kept, *new] or None})
    for address in old:
        passwords.forget(workspace.folder, OWNER, address)


def _expanded(address: str) -> str:
    """An address with its variables filled in, or an empty text if one is missing."""
    try:
        return expand(address, OWNER)
    except SettingError:
        return ""


def _describe(address: str) -> str | None:
    """An address by its service and its mailbox, or a webhook by its host and last characters. None if it is faulty."""
    from apprise import Apprise

    if not (service := Apprise.instantiate(address)):
        return None
    name, mailbox = str(service.service_name), parse_qs(address.partition("?")[2]).get("to", [""])[0]
    if not CHAT_ADDRESS.fullmatch(address):
        return f"{name} to {mailbox}" if MAILBOX.fullmatch(mailbox) else name
    secret = address.rstrip("/").rpartition("/")[2]
    if address.startswith("json"):
        name = f"Webhook at {service.host}" + (f":{service.port}" if service.port else "")
        secret = service.fullpath.rstrip("/").rpartition("/")[2]
    return f"{name}, ending in …{secret[len(secret) // 2 :][-4:]}" if secret else name


def _key(workspace: Workspace, address: str) -> str:
    """What a form knows an address by, without giving it away."""
    return keyed_hash(workspace.hash_key, address.encode().hex()) or ""
