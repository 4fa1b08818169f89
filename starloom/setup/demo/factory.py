"""The demo's sweet factory."""

from random import Random

from starloom.setup.demo.database import Database

SWEETS = ["chocolate", "chocolate", "Chocolate", "toffee", "fudge", "marzipan", "liquorice"]


def write_production(db: Database, batches: int, seed: int = 5) -> None:
    """Writes one row per batch of sweets, in a table that has no primary key."""
    rng = Random(seed)
    rows = ((rng.choice(SWEETS), rng.choice(("25", "50", "62.5", "100"))) for _ in range(batches))
    db.create("SweetProductionTable", "name varchar(20), amount double(10,2)", rows)
