"""The one way to edit a user's YAML file. Their comments, quotes and order stay."""

import io
import json
import re
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap

from starloom.common.atomic import write_whole

# The comments and blank lines at the top of a YAML file, up to and including a line of ---.
PREAMBLE = re.compile(r"([ \t]*(#.*)?\n)*---.*\n")


class YamlFile:
    """A file's `content`, to change and then `save`. One that is missing or has no keys is given `first_key`."""

    def __init__(self, path: Path, first_key: str) -> None:
        self.path, self._editor = path, YAML()
        self._editor.preserve_quotes, self._editor.width = True, 4096
        self._editor.indent(mapping=2, sequence=4, offset=2)
        encoded = path.read_bytes() if path.exists() else b""
        text = encoded.decode(json.detect_encoding(encoded)).replace("\r\n", "\n")
        # ruamel.yaml would lose the comments above a line of ---, and those of a file that has nothing else.
        self._preamble = match[0] if (match := PREAMBLE.match(text)) else ""
        text = text.removeprefix(self._preamble)
        self.content: CommentedMap = self._editor.load(text) or self._editor.load(
            f"{text.replace('{}', '')}\n{first_key}:\n".lstrip("\n")
        )

    def text(self) -> str:
        self._editor.dump(self.content, output := io.StringIO())
        return self._preamble + output.getvalue()

    def save(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        # A new file gets the usual mode, and not that of a file with data.
        self.path.touch()
        write_whole(self.path, self.text())


def inline(content: dict[str, Any]) -> CommentedMap:
    """A mapping that is written on one line."""
    mapping = CommentedMap(content)
    mapping.fa.set_flow_style()
    return mapping
