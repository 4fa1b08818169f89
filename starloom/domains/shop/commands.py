"""The shop's own commands."""

from pathlib import Path
from typing import Annotated

import typer

from starloom.cli import terminal
from starloom.cli.run_commands import perform

app = typer.Typer()


@app.command(epilog="Example: starloom reopen 2025-11")
def reopen(
    month: Annotated[str, typer.Argument(help="Its year and number, such as 2025-11.")],
    shop: Annotated[str | None, typer.Option(help="The one shop to open it in, by its source's name.")] = None,
) -> None:
    """Open a closed month again, and all later ones."""
    from starloom.domains.shop.reopening import Reopen

    reopening = Reopen.parse(month, shop)
    perform(lambda runner: runner.update("reopen", [], amend=reopening), Path())
    terminal.say(f"{month} and the later months are open. The next load of a shop closes those that are due.", "green")
