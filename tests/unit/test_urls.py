"""Starloom parses URLs itself, to spare a load the import of SQLAlchemy. The two must read them alike."""

import random
from urllib.parse import quote

import pytest
import sqlalchemy as sa

from loaders import urls
from loaders.databases.mysql.connection import driver_arguments
from loaders.urls import location, parse_url

PIECES = [*"aZ1:/?#@%[]&=+;.\\ 'é€℀", "%40", "%2F", "%ff"]
HOSTS = ["", "db", "DB.Example.com", "my_db", "127.0.0.1", "[::1]", "[FE80::1]"]


def awkward_text(rng, delimiters):
    """Text that is either escaped in full, or has only the delimiters that would end it escaped."""
    text = "".join(rng.choices(PIECES, k=rng.randint(1, 6)))
    if rng.random() < 0.3:
        return quote(text, safe="")
    return "".join(quote(character, safe="") if character in delimiters else character for character in text)


def awkward_url(rng):
    scheme = rng.choice(["mysql", "mariadb", "mysql+pymysql"])
    user, password, database = awkward_text(rng, ":/"), awkward_text(rng, "@"), awkward_text(rng, "?@")
    login = rng.choice(["", f"{user}@", f"{user}:@", f":{password}@", f"{user}:{password}@"])
    port = rng.choice(["", ":3306", ":03307"])
    query = rng.choice(["", "?", "?connect_timeout=5", "?ssl_ca=/a:b/c#d.pem"])
    return f"{scheme}://{login}{rng.choice(HOSTS)}{port}/{database}{query}"


def test_awkward_urls_are_read_as_sqlalchemy_reads_them(monkeypatch):
    monkeypatch.setattr(urls, "is_on_the_internet", lambda host: False)
    rng = random.Random(1)
    for _ in range(2000):
        text = awkward_url(rng)
        url, arguments = sa.make_url(text), driver_arguments(parse_url(text))
        expected = {
            "user": url.username or "",
            "password": url.password or "",
            # The case of a host name means nothing, and bookmarks store it in lower case.
            "host": url.host and url.host.lower(),
            "port": url.port,
            "database": url.database,
        }
        assert {key: arguments[key] for key in expected} == expected, text
        assert (parse_url(text).host or None, parse_url(text).options) == (url.host, url.query), text


@pytest.mark.parametrize("text", ["host/db", "mysql://u:p@ss@host/db", "mysql://u:p@s/s@host/db", "mysql://h:x/db"])
def test_a_text_that_is_no_url_has_no_parts(text):
    assert parse_url(text) is None


def test_a_sqlite_path_may_have_any_character():
    assert parse_url("sqlite:////a@b/c:d.db").database == "/a@b/c:d.db"


def test_the_location_that_workspaces_store_has_no_login_and_no_options():
    assert location("mysql://u:p%40@Host:3306/a%20b?ssl_disabled=true") == "Host:3306/a%20b"
