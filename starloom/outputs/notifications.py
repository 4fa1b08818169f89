"""Tells each `notify:` address when a source or a run starts to fail and when it is mended, and sends its digest."""

import hashlib
import re
from datetime import date, timedelta
from functools import cache

from filelock import FileLock

from loaders.errors import FaultError, SettingError
from loaders.messages import Message
from starloom.common.errors import RunError, describe
from starloom.history.health import Health, Recipient
from starloom.outputs.owner import for_an_owner, naming
from starloom.workspace.config import expand
from starloom.workspace.folder import Workspace

MOST_UNSENT = 20
TITLES = {"failure": "{} needs attention", "success": "{} is well again", "info": "a trial from {}"}


def notify(workspace: Workspace, config_fault: Message | None = None, *, with_digest: bool = False) -> list[Message]:
    """Sends each address its news as one message, and any digest that it lacks. Returns a note for each that failed.

    With a `config_fault`, that is the only news, since the sources are not known.
    """
    health, notes = Health(workspace), []
    if not workspace.config.notify and not health.recipients():
        return []
    unit, today = (workspace.config.digest or "").removesuffix("ly"), date.today()
    last_day = today - timedelta(today.isoweekday() if unit == "week" else today.day)
    period = f"{unit} to {last_day}" if with_digest and unit and health.tables() else ""
    digest = cache(lambda: _digest(workspace, unit, last_day))
    with FileLock(workspace.private / "notifications.lock"), naming(workspace):
        stored, failures = health.recipients(), _run_failure(config_fault, "settings_fail") or _failures(health)
        recipients: dict[str, Recipient] = {}
        for number, url in enumerate(workspace.config.notify, start=1):
            key = hashlib.sha256(url.encode()).hexdigest()
            last = recipients.get(key) or stored.get(key, Recipient())
            # While runs fail, no earlier cause is known to be mended.
            still = (
                name for name in last.failing if config_fault or (_is_of_runs(name) and any(map(_is_of_runs, failures)))
            )
            failing = sorted({*failures, *still})
            unsent = [*last.unsent, *_news(workspace, last.failing, failing, failures)][-MOST_UNSENT:]
            recipients[key] = recipient = Recipient(failing, unsent, url, last.digest)
            try:
                if unsent:
                    _send(workspace, number, "failure" if failures else "success", "\n\n".join(unsent))
                    recipient.unsent = []
                if period not in ("", last.digest):
                    _send(workspace, number, "info", *digest())
                    recipient.digest = period
            except Exception as error:  # No message is worth a failed run.
                notes.append(Message("notification_waits", cause=describe(error)))
        if recipients != stored:
            health.set_recipients(recipients)
    return notes


def _digest(workspace: Workspace, unit: str, day: date) -> tuple[str, str]:
    """The body and the title of the digest of the week or month that has that day."""
    from starloom.outputs.review import reviewing

    with reviewing(workspace, unit, day, "digest.sql") as review:
        title, _, body = re.sub(r"\s*\n\n", "\n\n", review.render("digest")).strip().partition("\n")
    return body, title


def send_trial(workspace: Workspace) -> list[Message]:
    """Sends each address a trial message. Returns the reason for each that could not be reached."""
    failures = []
    for number in range(1, len(workspace.config.notify) + 1):
        try:
            _send(workspace, number, "info", for_an_owner(Message("trial_notification", number=number)))
        except FaultError as error:
            failures.append(error.message)
    return failures


def _send(workspace: Workspace, number: int, kind: str, body: str, title: str = "") -> None:
    """Sends a message of one of the kinds in TITLES to an address, counted from 1."""
    from apprise import Apprise, NotifyFormat, NotifyType, OverflowMode

    address, service = Message("notify_address", number=number), Apprise()
    if not service.add(expand(workspace.config.notify[number - 1], address)):
        raise SettingError("notify_address_invalid", address=address)
    # A chat refuses a message that is over its limit.
    service[0].overflow_mode = OverflowMode.SPLIT
    title = f"Starloom: {title or TITLES[kind].format(workspace.folder.name)}"
    if not service.notify(body, title, notify_type=NotifyType(kind), body_format=NotifyFormat.TEXT):
        raise RunError("notify_address_unreachable", address=address, service=service[0].service_name)


def _failures(health: Health) -> dict[str, Message]:
    """A message for each stale source by its name, and for failing runs."""
    failures = {each.source: Message("source_fails", **vars(each), age=each.age) for each in health.stale_sources()}
    return failures | _run_failure(health.run_failure(), "runs_fail")


def _run_failure(cause: Message | None, code: str) -> dict[str, Message]:
    """A failure of runs goes by its codes, so that another kind is news. The space keeps it apart from any source."""
    return {"".join(f" {each.code}" for each in cause.walk()): Message(code, cause=cause)} if cause else {}


def _is_of_runs(name: str) -> bool:
    return not name[:1].strip()


def _news(workspace: Workspace, told: list[str], failing: list[str], failures: dict[str, Message]) -> list[str]:
    """What to tell someone who knows that those were failing. It leaves the machine, so it has no private fact."""
    news = [message for name, message in failures.items() if name not in told]
    for name in sorted(set(told) - set(failing)):
        code = "source_loads_again" if name in workspace.config.source_names else "source_was_removed"
        news.append(Message("runs_succeed_again") if _is_of_runs(name) else Message(code, source=name))
    return [for_an_owner(message.redacted()) for message in dict.fromkeys(news)]
