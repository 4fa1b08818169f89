"""Keeps the password of a source's URL out of its entry in starloom.yml."""

import re

from loaders.errors import SettingError
from loaders.urls import URL_PARTS, parse_url

PASSWORD_OPTION = re.compile(r"[?&;](?i:\w*password|passwd|pwd)=([^&;]+)")


def without_password(name: str, url: str) -> tuple[str, str | None]:
    """The URL with a variable for any literal password, and the name of that variable if one was put in."""
    variable = f"{name.upper()}_PASSWORD"
    if re.search(r"(?i)(pwd|password)%3D", url):
        raise SettingError("password_inside_option")
    if url.count("@") > 1 and "${" not in url and not parse_url(url):
        raise SettingError("not_a_url", source=name)
    start, end = parts.span("password") if (parts := URL_PARTS.match(url)) else (-1, -1)
    spans = [(start, end), *(option.span(1) for option in PASSWORD_OPTION.finditer(url, end))]
    literals = [(start, end) for start, end in spans if not re.fullmatch(r"(\$\{\w+\})?", url[start:end])]
    # From the end, so that a replacement does not move the spans that are still to come.
    for start, end in reversed(literals):
        url = url[:start] + "${" + variable + "}" + url[end:]
    return url, variable if literals else None
