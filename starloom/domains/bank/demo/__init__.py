"""The bank transfers that pay for the demo shop's orders."""

import sqlite3
from contextlib import closing
from pathlib import Path


def write(folder: Path, size: int) -> None:
    with closing(sqlite3.connect(folder / "shop.db")) as shop:
        parts = shop.execute(Path(__file__).with_name("transfers.sql").read_text()).fetchall()
    (folder / "statements/transfers.sta").write_text("".join(f"{text}\n" for (text,) in parts), newline="\r\n")
