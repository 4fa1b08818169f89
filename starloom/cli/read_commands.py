"""The commands that read the published warehouse and the history."""

import sys
from contextlib import suppress
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from loaders.errors import SettingError, unknown
from starloom.cli import terminal
from starloom.cli.run_commands import AsJson
from starloom.common.atomic import write_whole
from starloom.outputs.paths import check_page_path
from starloom.workspace.folder import Workspace
from starloom.workspace.gitignore import keep_out_of_git

if TYPE_CHECKING:
    from duckdb import DuckDBPyRelation

    from starloom.warehouse.base import Warehouse

app = typer.Typer()

MOST_ROWS_IN_A_TABLE = 1000
AGE_UNITS = {"d": 86_400, "h": 3600, "m": 60}
UNPUBLISHED = "A newer load or build is not published yet. `starloom run` or `starloom publish` does that."


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


FormatOption = Annotated[Format, typer.Option("--format", help="A table shows at most 1,000 rows.")]


@app.command(epilog='Example: starloom query "select reason, count(*) from audit.problems group by 1"')
def query(
    sql: Annotated[str, typer.Argument(help="Marts need no schema.")], output: FormatOption = Format.TABLE
) -> None:
    """Run SQL on the published warehouse."""
    from starloom.warehouse.state import read_freshness

    warehouse = current_warehouse()
    with warehouse.query(sql) as result:
        show_result(result, output)
    if read_freshness(warehouse).is_behind:
        terminal.note(UNPUBLISHED)


@app.command(epilog="Example: starloom problems --source budget --format csv > problems.csv")
def problems(
    source: Annotated[str, typer.Option(help="Only this source.")] = "", output: FormatOption = Format.TABLE
) -> None:
    """List the records that need a person."""
    from starloom.warehouse.problems import WORDED_COLUMNS, list_problems

    warehouse = current_warehouse()
    if source and source not in (names := warehouse.workspace.config.source_names):
        raise SettingError("flag_invalid", flag="--source", reason=unknown("source", source, names))
    with list_problems(warehouse, source) as result:
        if output == Format.TABLE and not len(result):
            terminal.say("No problems.", "green")
        else:
            show_result(result.select(WORDED_COLUMNS), output)


@app.command(epilog="Example: starloom status --runs 3")
def status(
    runs: Annotated[int, typer.Option(min=1, help="How many recent runs to show.")] = 10, as_json: AsJson = False
) -> None:
    """Show recent runs, and each table's freshness and records."""
    from starloom.history.status import read_status

    warehouse = current_warehouse()
    state = read_status(warehouse.workspace, warehouse, runs)
    if as_json:
        terminal.print_json(state)
        return
    if not state.runs:
        terminal.say("No runs yet. Start with `starloom run`.")
        return
    terminal.show_table(
        ("run", "started", "command", "status", "seconds", "changed", "failed", "problems"),
        (
            [
                *(str(run.id), _age(run.started_at), f"{run.command} {run.job or ''}", run.status, run.seconds),
                *(run.changed, run.total("failed"), run.problems),
            ]
            for run in state.runs
        ),
        numeric=("run", "seconds", "changed", "failed", "problems"),
    )
    terminal.say()
    terminal.show_table(
        ("table", "synced", "all checked", "succeeded", "failed", "problems"),
        (
            [f"{t.source}.{t.table}", _age(t.synced_at), _age(t.checked_at), t.succeeded, t.failed, t.problems]
            for t in state.tables
        ),
        numeric=("succeeded", "failed", "problems"),
    )
    for source, file in {table.source: table.file for table in state.tables if table.file}.items():
        terminal.say(f"{source}: read from {file}.")
    if state.published_at:
        terminal.say(f"\nReaders see the figures that were published {_age(state.published_at)}.")
    message = state.runs[0].message
    if message:
        terminal.say(f"\nRun {state.runs[0].id} {state.runs[0].status}: {message}", "red")
    for stale in state.stale_sources:
        if not message or not {stale.cause, stale.age} <= set(message.walk()):
            terminal.say(f"\nThe source {stale.source} is stale. {stale.age}\n{stale.cause}", "red")
    if state.damage:
        terminal.say(state.damage, "red")
    elif state.unpublished:
        terminal.note(UNPUBLISHED)


@app.command(epilog="Example: starloom report --month 2026-03 --output march.xlsx")
def report(
    output: Annotated[Path | None, typer.Option("--output", "-o", dir_okay=False, help="The file.")] = None,
    month: Annotated[datetime | None, typer.Option(formats=["%Y-%m"], help="Write its workbook instead.")] = None,
) -> None:
    """Write the figures and charts as one offline HTML file, or a month as a workbook."""
    from starloom.outputs.report import render_report
    from starloom.outputs.review.month_end import workbook

    warehouse, output = current_warehouse(), output or Path(f"{month:%Y-%m}.xlsx" if month else "report.html")
    if bool(month) != (output.suffix.lower() == ".xlsx"):
        raise SettingError("workbook_needs_month")
    check_page_path(warehouse.workspace, output)
    content = workbook(warehouse.workspace, month.date()) if month else render_report(warehouse)
    keep_out_of_git(warehouse.workspace.folder, output.resolve())
    write_whole(output, content)
    terminal.say(f"Wrote {output}. Open {output.resolve().as_uri()}")


@app.command(epilog="Example: starloom docs --output docs.html")
def docs(
    port: Annotated[int, typer.Option(min=0, max=65535, help="On 127.0.0.1.")] = 8081,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", dir_okay=False, help="Write one file instead.")
    ] = None,
) -> None:
    """Generate the dbt docs site, and serve it on loopback."""
    from starloom.outputs.docs_site import generate_docs

    workspace = Workspace(Path())
    if output:
        check_page_path(workspace, output)
    with terminal.progress() as progress:
        page = generate_docs(workspace, progress)
    if output:
        write_whole(output, page)
        terminal.say(f"Wrote {output}.")
        return
    from starloom.server import listen, serve_one_page

    with listen("127.0.0.1", port) as listener, suppress(KeyboardInterrupt):
        terminal.say(f"The docs are at http://127.0.0.1:{listener.getsockname()[1]}/. Ctrl-C stops the server.")
        serve_one_page(page, listener)


def current_warehouse() -> "Warehouse":
    from starloom.warehouse.targets import open_warehouse

    return open_warehouse(Workspace(Path()))


def show_result(result: "DuckDBPyRelation", output: Format = Format.TABLE) -> None:
    from starloom.outputs import tabular

    if output == Format.CSV:
        tabular.write_csv(result, sys.stdout, newline="\n")
    elif output == Format.JSON:
        tabular.write_json(result, sys.stdout)
    else:
        rows = tabular.cast_to_text(result).fetchmany(MOST_ROWS_IN_A_TABLE + 1)
        terminal.show_table(result.columns, rows[:MOST_ROWS_IN_A_TABLE], tabular.number_columns(result))
        if len(rows) > MOST_ROWS_IN_A_TABLE:
            terminal.note(f"These are the first {MOST_ROWS_IN_A_TABLE:,} rows. `--format csv` gives all.")


def _age(stamp: str | None) -> str:
    if not stamp:
        return ""
    seconds = (datetime.now(UTC) - datetime.fromisoformat(stamp)).total_seconds()
    unit, size = next((each for each in AGE_UNITS.items() if seconds >= 2 * each[1]), ("s", 1))
    return f"{seconds // size:.0f}{unit} ago"
