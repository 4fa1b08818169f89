"""Lets the processes of one run of pytest share what dbt would work out again in each: parses and compiled Jinja."""

import gc
import hashlib
import os
import threading
from functools import cache
from pathlib import Path

folder = None
"""Where they are kept. Outside pytest there is none, and dbt is left as it is."""


@cache
def install():
    if not folder:
        return
    import dbt.cli.main  # noqa: F401
    from dbt_common.tests import enable_test_caching

    from support import dbt_shortcuts

    # dbt's own switch, with which it keeps the syntax trees of the macros that it has parsed.
    enable_test_caching()
    _share_compiled_jinja()
    _share_parses()
    dbt_shortcuts.install()
    gc.freeze()


def _file_for(*key):
    return folder / hashlib.sha256(repr(key).encode()).hexdigest()


def _write(path, content):
    draft = path.with_name(f"{path.name}.{os.getpid()}.{threading.get_ident()}")
    draft.write_bytes(content)
    draft.replace(path)


def _share_compiled_jinja():
    from starloom.common import dbt_internals

    dbt_internals.keep_compiled_jinja_in(folder / "jinja")
    dbt_internals.keep_compiled_jinja_in = lambda _: None


def _share_parses():
    """Where dbt has no parse of its own to go on from, it gets that of a workspace with no files of a user's."""
    from dbt.parser.manifest import ManifestLoader

    read, write = ManifestLoader.read_manifest_for_partial_parse, ManifestLoader.write_manifest_for_partial_parse

    def files_of(loader):
        """The key is all that dbt wants to be equal: variables, profile and each dbt_project.yml."""
        own = Path(loader.root_project.project_target_path, "partial_parse.msgpack")
        return own, _file_for(loader.manifest.state_check.to_dict())

    def read_own_or_shared(loader):
        own, shared = files_of(loader)
        if (saved := read(loader)) or not shared.exists():
            return saved
        own.parent.mkdir(parents=True, exist_ok=True)
        own.write_bytes(shared.read_bytes())
        return read(loader)

    def write_and_share(loader):
        write(loader)
        own, shared = files_of(loader)
        projects = {file.project_name for file in loader.manifest.files.values()}
        if not shared.exists() and loader.root_project.project_name not in projects:
            _write(shared, own.read_bytes())

    ManifestLoader.read_manifest_for_partial_parse = read_own_or_shared
    ManifestLoader.write_manifest_for_partial_parse = write_and_share
