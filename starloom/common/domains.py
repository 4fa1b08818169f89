"""Finds the domains' Python by its place, so that no generic module has to name a domain."""

from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType

FOLDER = Path(__file__).parents[1] / "domains"


@cache
def domain_modules(part: str) -> dict[str, ModuleType]:
    """The module domains/DOMAIN/PART.py of each domain that has one, by the domain's name."""
    paths = [*FOLDER.glob(f"*/{part}.py"), *(path.parent for path in FOLDER.glob(f"*/{part}/__init__.py"))]
    return {name: import_module(f"starloom.domains.{name}.{part}") for name in sorted(p.parent.name for p in paths)}
