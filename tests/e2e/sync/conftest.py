import pytest
from support.loader import Loader


@pytest.fixture
def synced(mariadb, tmp_path):
    """Makes a source from SQL, and gives it with a loader that has loaded it once."""

    def make(script, *tables, **options):
        source = mariadb.database(script)
        loader = Loader(tmp_path, *tables, url=source.url(), **options)
        loader.load()
        return source, loader

    return make
