"""Which files a backup is read from, and which are refused."""

import gzip
import io
import os
import zipfile

import pytest
from support.loader import Loader, table

from loaders.backups import files, scanner, scanning
from loaders.errors import LoadError, SettingError

A, B = table("id bigint", name="a"), table("id bigint", name="b", optional=True)


def dump(database="shop", **tables):
    """A file as mysqldump writes it, with the given ids in each table."""
    lines = ["-- MySQL dump 10.13", f"-- Host: localhost    Database: {database}"]
    for name, ids in tables.items():
        lines += [f"CREATE TABLE `{name}` (`id` int);", *(f"INSERT INTO `{name}` VALUES ({each});" for each in ids)]
    return "\n".join([*lines, "-- Dump completed\n"]).encode()


def zipped(members):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return content.getvalue()


class Folder(Loader):
    def __init__(self, folder):
        (folder / ".starloom").mkdir()
        super().__init__(folder, A, B, path="backups/**")

    def put(self, contents):
        for name, content in contents.items():
            (path := self.folder / "backups" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        return self

    def ids(self, **settings):
        self.load(**settings)
        return [[key for (key,) in self.rows(name)] for name in "ab"]


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path)


OLD, NEW = dump(a=[1], b=[1]), dump(a=[2], b=[3])


@pytest.mark.parametrize(
    "contents",
    [
        {"2026-01-01.sql": OLD, "2026-01-02.SQL.GZ": gzip.compress(NEW), "index.html": b"", "z.sql.part": b"("},
        {"shop.sql": OLD, "shop (2).sql": OLD, "shop (10).sql": NEW},
        {"unpacked by a browser.sql.gz": b"\xef\xbb\xbf" + NEW.replace(b"\n", b"\r\n")},
        {"1.sql": OLD, "2.sql.zip": zipped({"2.sql": NEW, "__MACOSX/._2.sql": b"\0", "readme.txt": b""})},
        {"shop_a.sql": dump(a=[2]), "shop_b.sql": dump(b=[3]), "shop_routines.sql": dump()},
        {"all.zip": zipped({"a.sql": dump(a=[2]), "b.sql.gz": gzip.compress(dump(b=[3]))})},
        {"1/a.sql": dump(a=[1]), "1/b.sql": dump(b=[1]), "2/a.sql": dump(a=[2]), "2/b.sql": dump(b=[3])},
        {"a_20260101.sql": dump(a=[1]), "a_20260102.sql": dump(a=[2]), "b_20260102.sql": dump(b=[3])},
        {"1.sql": OLD[:-30], "2.sql": NEW},
        {"1.sql.gz": gzip.compress(OLD)[:-30], "2.sql": NEW},
        {"1.zip": zipped({"1.sql": OLD})[:-30], "2.sql": NEW},
        {"1.sql": NEW + b"-- Error reading data for table shop.not_copied: #144"},
        {"2026-01-01.sql": b"", "2026-01-02.sql": NEW},
        {"1.sql": dump(a=[1], b=[1], not_copied=[1]), "2.sql": NEW},
    ],
)
def test_each_table_comes_from_the_last_file_that_has_it(folder, contents):
    assert folder.put(contents).ids() == [[2], [3]]


@pytest.mark.parametrize(
    "contents",
    [
        {"1.sql": OLD, "2.sql": dump(a=[2])},
        {"2026-01-01.sql": dump(a=[], b=[1]), "2026-01-02.sql": dump()},
        {"1.sql": OLD[:-5], "2.sql": dump(a=[2], c=[1])},
        {"1/a.sql": dump(a=[1]), "1/b.sql": dump(b=[1]), "2/a.sql": dump(a=[2])},
        {"1.zip": zipped({"a.sql": dump(a=[1]), "b.sql": dump(b=[1])}), "2.zip": zipped({"a.sql": dump(a=[2])})},
        {"a_2026-01-01.sql": dump(a=[1]), "a_2026-01-02.sql": dump(a=[2]), "b_2026-01-01.sql": dump(b=[1])},
    ],
)
def test_two_backups_are_never_mixed(folder, contents):
    with pytest.raises(LoadError, match=r"2\S* lacks the table b, which has rows in \S*1"):
        folder.put(contents).load()


def test_a_backup_may_lack_a_table_that_was_empty_but_none_that_was_loaded(folder):
    assert folder.put({"1.sql": dump(a=[1], b=[]), "2.sql": dump(a=[2])}).ids() == [[2], []]
    assert folder.put({"2.sql": NEW}).ids() == [[2], [3]]
    (folder.folder / "backups/1.sql").unlink()
    with pytest.raises(LoadError, match=r"no table 'b' in backups/2\.sql.*--full-refresh"):
        folder.put({"2.sql": dump(a=[2])}).load()
    assert folder.ids(full_refresh=True) == [[2], []]


def test_a_newer_backup_lands_as_changes_and_no_file_is_parsed_twice(folder, monkeypatch):
    parsed, read_contents = [], scanning.read_contents
    monkeypatch.setattr(scanning, "read_contents", lambda file: parsed.append(file.path.name) or read_contents(file))
    folder.put({"1.sql": dump(a=[1, 2], b=[1])}).load()
    assert folder.put({"2.sql": dump(a=[2, 3], b=[1])}).changes() == (1, 0, 1)
    assert folder.sql("select id, _operation from raw.s__a__changes order by 1") == [(1, "delete"), (3, "insert")]
    with pytest.raises(LoadError):
        folder.put({"3.sql": NEW[:-30]}).load()
    for name in ("3.sql", "1.sql"):
        (folder.folder / "backups" / name).unlink()
        assert (folder.load().method, folder.results[0].read) == ("unchanged", 0)
    assert parsed == ["1.sql", "2.sql", "3.sql"]


def test_the_cache_of_scans_drops_what_is_long_unused_and_survives_damage(folder):
    cache = folder.folder / scanning.CACHE_FOLDER
    folder.put({"1.sql": OLD}).load()
    in_use = list(cache.iterdir())
    (of_format_2 := cache / "s.json").write_text("{}")
    for entry in (*in_use, of_format_2):
        os.utime(entry, (0, 0))
    folder.load()
    assert folder.put({"2.sql": NEW}).ids() == [[2], [3]]
    assert all(entry.exists() for entry in in_use) and not of_format_2.exists()
    for entry in cache.iterdir():
        entry.write_text('{"tables"')
    assert folder.ids() == [[2], [3]]


OPENCART = b"TRUNCATE TABLE `a`;\n\nINSERT INTO `a` (`id`) VALUES ('1');\n"
PHPMYADMIN = b"-- phpMyAdmin SQL Dump\nSTART TRANSACTION;\nCREATE TABLE `a` (`id` int);\n"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("2.sql", b"", "is empty"),
        ("2.sql", OPENCART, "was cut short"),
        ("2.sql", PHPMYADMIN, "was cut short"),
        ("2.sql", NEW + b"-- Error reading data for table shop.a: #144", "phpMyAdmin could not read"),
        ("2.sql", NEW[:-18] + OLD, "was cut short"),
        ("2.sql", NEW + b"<br /><b>Fatal error</b>: SECRET", "was cut short"),
        ("2.sql.gz", gzip.compress(NEW)[:-5], "was cut short"),
        ("2.zip", zipped({"2.sql": NEW})[:-5], "was cut short"),
        ("2.zip", zipped({"2.csv": b""}), "holds no .sql file"),
        ("2.sql.bz2", b"BZh", "Unpack it"),
        ("2.sql", NEW.decode().encode("utf-16"), "is UTF-16"),
        ("2.sql", b"--\n-- PostgreSQL database dump\n--\nSET a = 1;", "a backup of PostgreSQL"),
        ("2.sql", b"SET NAMES sjis;" + NEW, "cannot be read as"),
        ("2.sql", NEW + b"UPDATE a SET id = 'SECRET';", "ends at line 8"),
        ("2.sql", NEW + b"ALTER TABLE a DROP COLUMN id;", "nothing is run"),
        ("2.sql", NEW + b"INSERT INTO a SELECT 'SECRET';", "nothing is run"),
        ("2.sql", NEW + b"INSERT INTO a VALUES (1) ON DUPLICATE KEY UPDATE id = 'SECRET';", "nothing is run"),
        ("2.sql", NEW + b"INSERT INTO a VALUES (1) ON DUPLICATE KEY UPDATE id = VALUES(id) + 1;", "nothing is run"),
        ("2.sql", NEW + b"INSERT INTO a VALUES (1) RETURNING 'SECRET';", "more than rows"),
        ("2.sql", NEW + b"INSERT INTO a VALUES (1, 'SECRET');", "does not have 1 values"),
        ("2.sql", b"TRUNCATE a; TRUNCATE b; INSERT INTO a VALUES (1);", "does not name the columns"),
        ("2.sql", b"INSERT INTO a (id) VALUES (5); INSERT INTO b (id) VALUES (5);", "parts of one backup"),
    ],
)
def test_a_file_that_is_no_whole_backup_is_refused_by_name(folder, name, content, cause):
    folder.put({"1.sql": OLD}).load()
    with pytest.raises(LoadError, match=cause) as refusal:
        folder.put({name: content}).load()
    assert name in str(refusal.value) and "SECRET" not in str(refusal.value)
    assert folder.rows("a") == [(1,)]


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        ({"a.sql": dump(a=[1]), "b.sql": dump(b=[1])[:50], "c.sql": dump(c=[1])}, r"b\.sql was cut short"),
        ({"shop_a.sql": dump(a=[1]), "test_a.sql": dump("test", a=[2])}, "from different databases"),
    ],
)
def test_a_file_for_each_table_is_refused_unless_the_set_is_sound(folder, contents, cause):
    with pytest.raises(LoadError, match=cause):
        folder.put(contents).load()


def test_an_export_of_the_definitions_alone_empties_no_table(folder):
    folder.put({"1.sql": OLD}).load()
    with pytest.raises(LoadError, match="would shrink"):
        folder.put({"2.sql": dump(a=[], b=[])}).load()


def test_one_of_several_databases_is_chosen_by_prefix(folder):
    folder.put({"all.sql": dump("mysql", user=[1]) + NEW + dump("test", a=[9])})
    with pytest.raises(LoadError, match=r"no table 'a'"):
        folder.load()
    folder.options["prefix"] = "shop."
    assert folder.ids() == [[2], [3]]


def test_an_option_for_spreadsheets_is_refused(folder):
    folder.options["decimal"] = ","
    with pytest.raises(SettingError, match="decimal: does not apply to a backup"):
        folder.put({"1.sql": OLD}).load()


def test_a_file_that_is_written_to_during_the_load_is_refused(folder):
    def rewrite(counts):
        folder.put({"1.sql": dump(a=[7], b=[77])})

    with pytest.raises(LoadError, match=r"1\.sql changed while it was read"):
        folder.put({"1.sql": OLD}).load(rewrite)


@pytest.mark.parametrize("pack", [bytes, gzip.compress, lambda content: zipped({"1.sql": content})])
def test_the_limits_are_refused_before_much_is_read(folder, monkeypatch, pack):
    read, sizes = files.SqlStream.read, []
    monkeypatch.setattr(files.SqlStream, "read", lambda stream, size: sizes.append(size) or read(stream, size))
    monkeypatch.setattr(scanner, "READ_BYTES", 2**16)
    monkeypatch.setattr(scanner, "MOST_ROW_BYTES", 2**17)
    with pytest.raises(LoadError, match=r"1\.sql .* line 4, or has a row there that is over the limit"):
        folder.put({"1.sql": pack(dump(a=["'" + "x" * 2**22 + "'"]))}).load()
    monkeypatch.setattr(files, "MOST_UNPACKED_BYTES", 2**21)
    monkeypatch.setattr(files, "JUDGED_FROM_BYTES", 2**18)
    with pytest.raises(LoadError, match=r"1\.sql is over the limit of .* unpacked"):
        folder.put({"1.sql": pack(dump(a=range(200_000)))}).load()
    assert sum(sizes) < 2**21
