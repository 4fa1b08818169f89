"""A build hook that refuses Python 3.14 and newer with the reason, which requires-python alone does not give."""

import sys
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# The Makefile has the same check, since it must refuse before hatchling is installed.
TOO_NEW = (
    "Starloom needs Python 3.11 to 3.13. On 3.14 and newer, dbt-core 1.11 installs but cannot be imported,"
    " because it pins an old mashumaro."
)


class PythonVersionCheck(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if sys.version_info >= (3, 14):
            sys.exit(TOO_NEW)
