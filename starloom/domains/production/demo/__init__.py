"""The demo's sweet factory."""

from pathlib import Path
from random import Random

from starloom.setup.demo import demo_data
from starloom.setup.demo.database import filling


def write(folder: Path, size: int) -> None:
    """Writes one row per batch of sweets, in a table that has no primary key."""
    rng, data = Random(5), demo_data(Path(__file__).parent)
    with filling(folder / "factory.db") as db:
        db.cursor.execute("create table SweetProductionTable (name varchar(20), amount double(10,2))")
        for _ in range(size // 20):
            db.add("SweetProductionTable", rng.choice(data["sweets"]), rng.choice(data["amounts"]))
