"""The commands that change or check the warehouse."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from loaders.errors import SettingError
from starloom.cli import terminal
from starloom.common.errors import RunError
from starloom.common.progress import Progress
from starloom.workspace.folder import Workspace

if TYPE_CHECKING:
    from starloom.history.runs import Run
    from starloom.run.runner import Runner

app = typer.Typer()

FullRefresh = Annotated[bool, typer.Option("--full-refresh", help="Read every source whole, and build from nothing.")]
AllowMassDelete = Annotated[
    bool,
    typer.Option(
        "--allow-mass-delete", help="Let a table lose over half its rows or a file, or take an older or another backup."
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for scripts.")]


@app.command(epilog="Example: starloom run orders --json")
def run(
    job: Annotated[str | None, typer.Argument(help="A job of starloom.yml. Without one, every source.")] = None,
    full_refresh: FullRefresh = False,
    allow_mass_delete: AllowMassDelete = False,
    as_json: AsJson = False,
) -> None:
    """Load, build, test, publish and export."""
    perform(lambda runner: runner.run(job), Path(), as_json, full_refresh, allow_mass_delete)


@app.command(epilog="Example: starloom load budget stock && dbt build && starloom publish")
def load(
    sources: Annotated[list[str] | None, typer.Argument(help="Without any, every source.")] = None,
    full_refresh: FullRefresh = False,
    allow_mass_delete: AllowMassDelete = False,
    as_json: AsJson = False,
) -> None:
    """Bring raw up to date, for people who call dbt themselves."""
    perform(lambda runner: runner.load(sources or None), Path(), as_json, full_refresh, allow_mass_delete)


@app.command(epilog="Example: starloom load && dbt run && starloom publish")
def publish(as_json: AsJson = False) -> None:
    """Test what dbt has built, then publish and export it."""
    perform(lambda runner: runner.publish(), Path(), as_json)


@app.command(epilog="Example: starloom run && starloom verify")
def verify() -> None:
    """Check raw against the sources, and the marts against raw. Changes nothing."""
    from starloom.run.verify import find_differences

    with terminal.progress() as progress:
        compared, differences = find_differences(Workspace(Path()), progress)
    for difference in differences:
        terminal.say(str(difference))
    if differences:
        terminal.say("`starloom run` brings in what is new. If a difference outlasts it, add --full-refresh.")
        raise typer.Exit(1)
    terminal.say(f"Raw equals the sources, and the marts equal a fresh computation ({compared} tables).", "green")


@app.command(epilog="Example: starloom remove budget")
def remove(
    name: Annotated[str, typer.Argument(help="The source.")],
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask.")] = False,
) -> None:
    """Take a source out of the workspace, and erase its data."""
    from starloom.setup.remove import finishing, plan_removal, remove_source

    with terminal.progress() as progress:
        removal = plan_removal(Workspace(Path()), name, progress)
    terminal.say(f"Removing {name} erases:", "bold")
    for line in removal.erased:
        terminal.say(f"  {line}")
    terminal.say("The source itself stays, and so do exported files, reports and .env.")
    if removal.own_histories:
        terminal.say(f"These of yours keep any of its rows that they have: {', '.join(removal.own_histories)}.")
    if not yes:
        if not sys.stdin.isatty():
            raise SettingError("removal_not_confirmed")
        if not typer.confirm("Remove it?"):
            raise RunError("removal_declined")
    with terminal.progress() as progress:
        remove_source(removal, progress)
    with finishing(removal):
        if removal.needs_a_publish:
            perform(lambda runner: runner.update("remove", removal.sources_to_load), Path())
    terminal.say(f"Removed {name}.", "green")


@app.command(epilog="Example: starloom notify --test")
def notify(test: Annotated[bool, typer.Option("--test", help="Send each address a trial message.")] = False) -> None:
    """Send the messages that are waiting for the addresses under notify."""
    from starloom.outputs import notifications

    workspace = Workspace(Path())
    if not workspace.config.notify:
        raise SettingError("no_notify_address")
    workspace.prepare()
    if failures := notifications.send_trial(workspace) if test else notifications.notify(workspace):
        raise RunError("several_faults", faults=failures)
    terminal.say("Sent a trial message to each address." if test else "No message is waiting.", "green")


@app.command(epilog="Example: STARLOOM_PASSWORD=... starloom serve --port 8080")
def serve(
    port: Annotated[int, typer.Option(min=1, max=65535)] = 8080,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    allow_host: Annotated[list[str] | None, typer.Option(help="Another name that callers reach it by.")] = None,
) -> None:
    """Keep the warehouse current. Runs schedules, binlog capture, a console and an HTTP API."""
    from starloom.server import serve

    serve(Path(), host, port, allow_host or [])


def perform(
    work: Callable[["Runner"], "Run"],
    folder: Path,
    as_json: bool = False,
    full_refresh: bool = False,
    allow_mass_delete: bool = False,
) -> None:
    from starloom.run.alerts import reporting_config_faults
    from starloom.run.runner import Runner

    with reporting_config_faults(folder):
        runner = Runner(Workspace(folder), Progress(), full_refresh=full_refresh, allow_mass_delete=allow_mass_delete)
    try:
        with terminal.progress() as runner.progress:
            work(runner)
    finally:
        if not as_json:
            _summarise(runner.record, runner.warehouse.description)
        elif runner.record.id:
            terminal.print_json(runner.record)


def _summarise(record: "Run", warehouse: str) -> None:
    """Prints what a command did. If it failed, its error follows."""
    counts, tables = ("read", "inserted", "updated", "deleted", "problems"), record.shown_tables
    rows = {f"{each.source}.{each.table}": [getattr(each, count) for count in counts] for each in tables}
    if news := [[name, *row] for name, row in rows.items() if any(row)]:
        terminal.show_table(("table", *counts), news, numeric=counts)
    for source, file in {table.source: table.file for table in tables if table.file}.items():
        terminal.say(f"{source}: read from {file}.")
    for table in tables:
        if table.method == "watermark":
            terminal.say(f"{table.source}.{table.table}: read by watermark. Last checksum pass: {table.checked_at}.")
    if record.is_successful:
        outcome = {
            "published": f"Published {warehouse} in {record.seconds:.1f} s.",
            "unchanged": f"Nothing new: {warehouse} is current.",
            "loaded": f"Loaded in {record.seconds:.1f} s. Next: `dbt build`, then `starloom publish`.",
        }
        terminal.say(outcome[record.status], "green")
    for text in record.notes:
        terminal.note(text)
    for path in record.exports:
        terminal.say(f"Exported {path}.")
    if record.problems:
        where = "the next publish puts them in" if record.status == "loaded" else "see"
        terminal.say(f"Problems that need a person: {record.problems:,}; {where} `starloom problems`.", "yellow")
