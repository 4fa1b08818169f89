"""The MySQL reader parses URLs itself, to spare a load the import of SQLAlchemy. The two must read them alike."""

import random
from urllib.parse import quote

import sqlalchemy as sa

from loaders.databases.mysql.connection import url_arguments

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


def test_awkward_urls_are_read_as_sqlalchemy_reads_them():
    rng = random.Random(1)
    for _ in range(2000):
        text = awkward_url(rng)
        url, arguments = sa.make_url(text), url_arguments("s", text)
        expected = {
            "user": url.username or "",
            "password": url.password or "",
            # The case of a host name means nothing, and bookmarks store it in lower case.
            "host": url.host and url.host.lower(),
            "port": url.port,
            "database": url.database,
        }
        assert {key: arguments[key] for key in expected} == expected, text
