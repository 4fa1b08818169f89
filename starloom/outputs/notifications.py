"""Tells each address under `notify:` when a source or a run starts to fail, and when it is mended."""

import hashlib

from filelock import FileLock

from loaders.errors import FaultError, SettingError
from loaders.messages import Message
from starloom.common.errors import RunError
from starloom.history.health import Health, Recipient
from starloom.outputs.owner import for_an_owner
from starloom.workspace.config import expand
from starloom.workspace.folder import Workspace

RUNS = ""
"""What stands for runs among the names of failing sources."""
MOST_UNSENT = 20
TITLES = {
    "failure": "Starloom: {} needs attention",
    "success": "Starloom: {} is well again",
    "info": "Starloom: a trial from {}",
}


def notify(workspace: Workspace) -> list[Message]:
    """Sends each address what is new to it, as one message. Returns a note for each that could not be reached."""
    if not workspace.config.notify:
        return []
    failures, notes = _failures(workspace), []
    with FileLock(workspace.private / "notifications.lock"):
        stored = Health(workspace).recipients()
        recipients: dict[str, Recipient] = {}
        for number, url in enumerate(workspace.config.notify, start=1):
            digest = hashlib.sha256(url.encode()).hexdigest()
            last = recipients.get(digest) or stored.get(digest, Recipient())
            unsent = [*last.unsent, *_news(workspace, last.failing, failures)][-MOST_UNSENT:]
            try:
                if unsent:
                    _send(workspace, number, "failure" if failures else "success", "\n\n".join(unsent))
                unsent = []
            except FaultError as error:
                notes.append(Message("notification_waits", cause=error.message))
            recipients[digest] = Recipient(sorted(failures), unsent)
        if recipients != stored:
            Health(workspace).set_recipients(recipients)
    return notes


def send_trial(workspace: Workspace) -> list[Message]:
    """Sends each address a trial message. Returns the reason for each that could not be reached."""
    failures = []
    for number in range(1, len(workspace.config.notify) + 1):
        try:
            _send(workspace, number, "info", for_an_owner(Message("trial_notification")))
        except FaultError as error:
            failures.append(error.message)
    return failures


def _send(workspace: Workspace, number: int, kind: str, body: str) -> None:
    """Sends a message of one of the kinds in TITLES to an address, counted from 1."""
    from apprise import Apprise, NotifyFormat, NotifyType

    address, service = Message("notify_address", number=number), Apprise()
    if not service.add(expand(workspace.config.notify[number - 1], address)):
        raise SettingError("notify_address_invalid", address=address)
    title = TITLES[kind].format(workspace.folder.name)
    if not service.notify(body, title, notify_type=NotifyType(kind), body_format=NotifyFormat.TEXT):
        raise RunError("notify_address_unreachable", address=address, service=service[0].service_name)


def _failures(workspace: Workspace) -> dict[str, Message]:
    """A message for each stale source by its name, and for failing runs."""
    health = Health(workspace)
    failures = {
        stale.source: Message("source_fails", name=stale.source, age=stale.age, cause=stale.cause)
        for stale in health.stale_sources()
    }
    if cause := health.run_failure():
        failures[RUNS] = Message("runs_fail", cause=cause)
    return failures


def _news(workspace: Workspace, told: list[str], failures: dict[str, Message]) -> list[str]:
    """What to tell someone who knows that those were failing. It leaves the machine, so it has no private fact."""
    news = [message for name, message in failures.items() if name not in told]
    for name in sorted(set(told) - failures.keys()):
        if name == RUNS:
            news.append(Message("runs_succeed_again"))
        else:
            is_listed = name in workspace.config.source_names
            news.append(Message("source_loads_again" if is_listed else "source_was_removed", name=name))
    return [for_an_owner(message.redacted()) for message in news]
