"""The commands that set up a workspace."""

from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from starloom.cli import terminal
from starloom.cli.run_commands import perform
from starloom.workspace.config import FILE_NAME
from starloom.workspace.folder import Workspace

app = typer.Typer()
SHOWN_COLUMNS = 200

Folder = Annotated[Path, typer.Argument(metavar="[DIR]", file_okay=False, help="Without one, the current folder.")]


@app.command(epilog="Example: starloom demo my-demo")
def demo(folder: Folder = Path()) -> None:
    """Build the warehouse of a made-up business."""
    from starloom.run.runner import Runner
    from starloom.setup.demo import before_first_run, headlines, suggested_commands, write_demo

    with terminal.progress() as progress:
        progress.step("Writing the demo's sources")
        write_demo(folder)
        before_first_run(folder, Runner(Workspace(folder), progress).load)
    perform(lambda runner: runner.run(), folder)
    terminal.say()
    terminal.show_table(("headline", "figure"), headlines(folder), numeric=["figure"])
    terminal.say("\nTry next:", "bold")
    if folder != Path():
        terminal.say(f"  cd {folder}")
    for command in (*suggested_commands(), "starloom problems", "starloom report", "dbt test"):
        terminal.say(f"  {command}")


@app.command(epilog="Example: starloom init my-warehouse")
def init(folder: Folder = Path()) -> None:
    """Start a workspace. It gets a starloom.yml, a dbt project and a .gitignore."""
    from starloom.setup.init import initialise

    written = initialise(folder)
    terminal.say(f"Wrote {', '.join(written)}." if written else "This is a workspace already, and nothing was changed.")
    terminal.say("Next, name your sources in starloom.yml or with `starloom add`, and type `starloom run`.")


@app.command(epilog="Examples: starloom add stock '${STOCK_URL}' items  |  starloom add budget 'files/*.xlsx'")
def add(
    name: Annotated[str, typer.Argument(help="A name for the source, such as stock.")],
    url_or_path: Annotated[str, typer.Argument(help="A database URL, a ${VAR} that holds one, a file, or a glob.")],
    tables: Annotated[list[str] | None, typer.Argument(help="Tables or sheets. Without any, all.")] = None,
) -> None:
    """Add a database or a file as a source, with its staging models."""
    from starloom.setup.add import add_source
    from starloom.setup.init import initialise

    if not Path(FILE_NAME).exists():
        terminal.say(f"Started a workspace here: {', '.join(initialise(Path()))}.")
    workspace = Workspace(Path())
    with terminal.progress() as progress, workspace.locked(progress):
        progress.detail(f"looking at {name}")
        added = add_source(workspace, name, url_or_path, tables or [])
    for preview in added.previews:
        table = preview.table
        key = f"key: {', '.join(table.key)}" if table.key else "no key, so identical rows all count"
        terminal.say(f"\nraw.{table.identifier} ({key})", "bold")
        firsts = (" | ".join(row[place] or "" for row in preview.rows[:3]) for place in range(len(table.columns)))
        rows = ((column.name, column.type.sql, first) for column, first in zip(table.columns, firsts, strict=True))
        terminal.show_table(("column", "type", "first rows"), islice(rows, SHOWN_COLUMNS))
        if len(table.columns) > SHOWN_COLUMNS:
            terminal.say(f"The source's YAML lists all {len(table.columns):,} columns.")
        for note in preview.notes:
            terminal.note(note)
    terminal.say()
    for path in added.written:
        terminal.say(f"Wrote {path}")
    for note in added.notes:
        terminal.note(note)
    terminal.say("Next: starloom run")
    if models := [Path(path).stem for path in added.written if path.endswith(".sql")]:
        terminal.say(f"Then query staging.{models[0]}, or ref() it in a model of your own in models/.")
