"""The files beside the code."""

import hashlib
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import yaml


def read_data(module_file: str, name: str) -> SimpleNamespace:
    """The tables of data in a YAML file that lies beside a module, each as an attribute."""
    return SimpleNamespace(**yaml.load(Path(module_file).with_name(name).read_bytes(), yaml.CSafeLoader))


@cache
def code_digest(folder: Path = Path(__file__).parent) -> bytes:
    """A digest of the code in a folder. A reader stores it, so that once mended it sees unchanged files again."""
    paths = sorted(path for ending in ("py", "yml", "sql") for path in folder.rglob(f"*.{ending}"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).digest()
