"""Adds a source to starloom.yml, keeping the user's comments and order."""

import io
import json
import re
from pathlib import Path

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap

from loaders.databases.generic.connection import parse_url
from loaders.errors import SettingError
from starloom.common.atomic import replacing

PASSWORD = re.compile(r"^[\w+]+://[^:/]*:(?P<in_address>[^@]+)@|[?&;](?i:\w*password|passwd|pwd)=(?P<in_query>[^&;]+)")


def without_password(name: str, url: str) -> tuple[str, str | None]:
    """The URL with a variable for any literal password, and the name of that variable."""
    variable, used = f"{name.upper()}_PASSWORD", False
    if re.search(r"(?i)(pwd|password)%3D", url):
        raise SettingError("That URL has a password inside an option. Put all of it in a variable, and add '${NAME}'.")
    if url.count("@") > 1 and "${" not in url:
        parse_url(name, url, Path())
    for found in reversed(list(PASSWORD.finditer(url))):
        part = found.lastgroup or 0
        if not re.fullmatch(r"\$\{\w+\}", found[part]):
            url, used = f"{url[: found.start(part)]}${{{variable}}}{url[found.end(part) :]}", True
    return url, variable if used else None


def with_source(path: Path, name: str, key: str, value: str) -> str:
    editor = YAML()
    editor.preserve_quotes, editor.width = True, 4096
    editor.indent(mapping=2, sequence=4, offset=2)
    # The editor would lose comments above a line of ---, and those of a file that has nothing else.
    content = path.read_bytes().decode(json.detect_encoding(path.read_bytes())).replace("\r\n", "\n")
    head = found[0] if (found := re.match(r"([ \t]*(#.*)?\n)*---.*\n", content)) else ""
    config = editor.load(content[len(head) :]) or editor.load(content[len(head) :].replace("{}", "") + "\nsources:\n")
    if not config.get("sources"):
        config["sources"] = CommentedMap()
    entry = CommentedMap({key: value})
    entry.fa.set_flow_style()
    config["sources"].insert(0, name, entry)
    editor.dump(config, text := io.StringIO())
    return head + text.getvalue()


def save(path: Path, text: str) -> None:
    with replacing(path) as draft:
        draft.write_text(text, "utf-8")
