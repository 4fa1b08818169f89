"""The commands that set up a workspace."""

from pathlib import Path
from typing import Annotated

import typer

from starloom.cli import terminal
from starloom.cli.running import perform

app = typer.Typer()

Folder = Annotated[Path, typer.Argument(metavar="[DIR]", file_okay=False, help="Without one, the current folder.")]


@app.command(epilog="Example: starloom demo my-demo")
def demo(folder: Folder = Path()) -> None:
    """Write the sources of a made-up business, run, and print its figures."""
    from starloom.demo import headlines, write_demo

    with terminal.progress() as progress:
        progress.step("Writing the demo's sources")
        write_demo(folder)
    perform(lambda runner: runner.run(), folder)
    terminal.say()
    terminal.show_table(("headline", "figure"), headlines(folder), numeric=["figure"])
    terminal.say("\nTry next:", "bold")
    if folder != Path():
        terminal.say(f"  cd {folder}")
    terminal.say(
        '  starloom query "select country, round(sum(revenue_eur)) from fct_orders group by 1 order by 2 desc"'
    )
    terminal.say("  starloom problems")
    terminal.say("  starloom report")
    terminal.say("  dbt test")
