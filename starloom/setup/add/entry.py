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

# A password in a URL: after the user's name, or as an option.
PASSWORD = re.compile(r"^[\w+]+://[^:/]*:(?P<in_address>[^@]+)@|[?&;](?i:\w*password|passwd|pwd)=(?P<in_query>[^&;]+)")
# The comments and blank lines at the top of a YAML file, up to and including a line of ---.
PREAMBLE = re.compile(r"([ \t]*(#.*)?\n)*---.*\n")


def without_password(name: str, url: str) -> tuple[str, str | None]:
    """The URL with a variable for any literal password, and the name of that variable if one was put in."""
    variable = f"{name.upper()}_PASSWORD"
    if re.search(r"(?i)(pwd|password)%3D", url):
        raise SettingError("That URL has a password inside an option. Put all of it in a variable, and add '${NAME}'.")
    if url.count("@") > 1 and "${" not in url:
        # Called for its error: an unescaped @ in a password makes the URL invalid.
        parse_url(name, url, Path())
    is_replaced = False
    # From the end, so that a replacement does not move the matches that are still to come.
    for match in reversed(list(PASSWORD.finditer(url))):
        group = match.lastgroup or 0
        if not re.fullmatch(r"\$\{\w+\}", match[group]):
            start, end = match.span(group)
            url = url[:start] + "${" + variable + "}" + url[end:]
            is_replaced = True
    return url, variable if is_replaced else None


def with_source(path: Path, name: str, key: str, value: str) -> str:
    """The text of the starloom.yml at `path`, with `name: {key: value}` as its first source."""
    editor = YAML()
    editor.preserve_quotes, editor.width = True, 4096
    editor.indent(mapping=2, sequence=4, offset=2)
    encoded = path.read_bytes()
    content = encoded.decode(json.detect_encoding(encoded)).replace("\r\n", "\n")
    # ruamel.yaml would lose the comments above a line of ---, so they are set aside.
    preamble = match[0] if (match := PREAMBLE.match(content)) else ""
    document = content.removeprefix(preamble)
    # It would also lose those of a file that has nothing else, so such a file is given a key.
    config = editor.load(document) or editor.load(document.replace("{}", "") + "\nsources:\n")
    if not config.get("sources"):
        config["sources"] = CommentedMap()
    entry = CommentedMap({key: value})
    entry.fa.set_flow_style()
    config["sources"].insert(0, name, entry)
    output = io.StringIO()
    editor.dump(config, output)
    return preamble + output.getvalue()


def save(path: Path, text: str) -> None:
    with replacing(path) as draft:
        draft.write_text(text, "utf-8")
