"""The parser of backups, on made-up SQL: random values in every spelling, and random damage."""

import os
from contextlib import closing
from random import Random

import pytest
from support.loader import Loader, table

from loaders.backups import scanner
from loaders.backups.reader import open_backups
from loaders.catalog import Source
from loaders.errors import LoadError
from loaders.landing.extract import FAULT, Settings
from loaders.landing.raw_table import RawTable
from loaders.options import SourceOptions

ROUNDS = int(os.environ.get("STARLOOM_ROUNDS", 150))
PIECES = [*"'\"`\\(),;#\n\r\0\x1a é😀nN0%_", "--", "/*", "*/", "),(", "NULL", ";\nINSERT INTO `t` VALUES "]
ESCAPED = {"\\": "\\\\", "\n": "\\n", "\r": "\\r", "\0": "\\0", "\x1a": "\\Z"}
T = table("a varchar, c varchar", key="a")


def spelled(text, chance):
    """A text as one of the literals that stand for it."""
    if text is None:
        return chance.choice(["NULL", "null"])
    if text and chance.random() < 0.1:
        return chance.choice(["0x{}", "X'{}'", "_utf8mb4 0x{}"]).format(text.encode().hex())
    quote = chance.choice("''''''\"")
    escapes = ESCAPED | {quote: chance.choice([quote * 2, "\\" + quote])}
    if chance.random() < 0.2:
        del escapes["\n"]
    return quote + "".join(escapes.get(character, character) for character in text) + quote


def random_backup(chance):
    """Gives SQL, and its values of the columns a and c. Column b is not copied, and may be a call of a function."""

    def text():
        return None if chance.random() < 0.1 else "".join(chance.choices(PIECES, k=chance.randint(0, 5)))

    def space():
        return chance.choice(["", "", " ", "\n", "\r\n\t"])

    sql, expected = "CREATE TABLE `t` (`a` text, b text COMMENT 'a, (b', `c` text, KEY `k` (`a`(3), b));\n", []
    for _ in range(chance.randint(1, 5)):
        head = chance.choice(["INSERT INTO `t` VALUES", "INSERT INTO `t` VALUES", "insert into t (c, `B`, a) values"])
        rows = []
        for _ in range(chance.randint(1, 4)):
            expected.append((text(), text()))
            first, last = expected[-1] if head.startswith("I") else reversed(expected[-1])
            middle = chance.choice(["{}", "{}", "CONV({}, 2, 10) + 0"]).format(spelled(text(), chance))
            as_json = chance.choice(["{}", "{}", "{}", "CONVERT({} USING UTF8MB4)"])
            values = (spelled(first, chance), middle, as_json.format(spelled(last, chance)))
            rows.append("(" + ",".join(space() + value + space() for value in values) + ")")
        gap = chance.choice(["\n", "\n", "", "\n-- it's (\n", "/* ; ' */", "#`\n", "/*!40000 SET @a = ';' */;"])
        upsert = chance.choice(["", "", "\nON DUPLICATE KEY UPDATE `a` = VALUES(`a`), `c` = VALUES(`c`)"])
        sql += f"{head}{space()}{f'{space()},{space()}'.join(rows)}{upsert}{space()};{gap}"
    return sql.encode(), expected


def parsed(folder, sql):
    (folder / "t.sql").write_bytes(sql)
    with closing(open_backups(Source("s", (T,)), SourceOptions(path="t.sql"), Settings(folder, "0"))) as reader:
        return [row for batch in reader.read(T, RawTable(None, "s__t")).batches for row in batch.to_pylist()]


def test_any_value_is_read_as_it_was_written_wherever_a_read_ends(tmp_path, monkeypatch):
    for seed in range(ROUNDS):
        chance = Random(seed)
        monkeypatch.setattr(scanner, "READ_BYTES", chance.choice([3, 7, 50, 4096]))
        sql, expected = random_backup(chance)
        assert parsed(tmp_path, sql) == [{"a": a, "c": c} for a, c in expected], seed


def test_damage_is_refused_or_read_and_nothing_else_goes_wrong(tmp_path):
    outcomes = set()
    for seed in range(ROUNDS * 3):
        chance = Random(seed)
        sql = bytearray(random_backup(chance)[0])
        for _ in range(chance.randint(1, 3)):
            place = chance.randrange(len(sql))
            sql[place : place + chance.choice([0, 1, 1, 9])] = chance.choice([b"\xff", chance.choice(PIECES).encode()])
        try:
            outcomes |= {"problem" if row.get(FAULT) else "row" for row in parsed(tmp_path, bytes(sql))}
        except LoadError as error:
            assert "t.sql" in str(error) and "😀" not in str(error).partition("(the nearest")[0], seed
            outcomes.add("refused")
    assert outcomes == {"row", "problem", "refused"}


PHPMYADMIN = """-- phpMyAdmin SQL Dump
SET SQL_MODE = "NO_AUTO_VALUE_ON_ZERO";
START TRANSACTION;
/*!40101 SET @OLD_CHARACTER_SET_CLIENT=@@CHARACTER_SET_CLIENT */;
/*!40101 SET NAMES utf8mb4 */;
CREATE TABLE `t` (
  `id` int(11) NOT NULL,
  `key` varchar(9) NOT NULL DEFAULT 'primary',
  `flag` bit(1) DEFAULT NULL
) ENGINE=MyISAM DEFAULT CHARSET=utf8;
INSERT INTO `t` (`id`, `key`, `flag`) VALUES
(1, 'it''s', b'1'),
(2, '\xe9', NULL),
(3, now(), b'0');
DELIMITER $$
CREATE TRIGGER `x` AFTER INSERT ON `t` FOR EACH ROW DELETE FROM t -- that's all
$$
DELIMITER ;
CREATE TABLE `v` (`id` int(11));
DROP TABLE IF EXISTS `v`;
CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY DEFINER VIEW `v` AS SELECT 1 AS `id`;
ALTER TABLE `t`
  ADD PRIMARY KEY (`id`,`key`(3)) USING BTREE,
  ADD KEY `flag` (`flag`);
ALTER TABLE `t`
  MODIFY `id` int(11) NOT NULL AUTO_INCREMENT, AUTO_INCREMENT=4;
COMMIT;
/*!40101 SET CHARACTER_SET_CLIENT=@OLD_CHARACTER_SET_CLIENT */;
""".encode("latin-1")


@pytest.mark.parametrize("encoding", [None, "cp1252"])
def test_a_file_of_phpmyadmin_with_values_that_are_problems(tmp_path, encoding):
    (tmp_path / "t.sql").write_bytes(PHPMYADMIN)
    reader = open_backups(Source("s", ()), SourceOptions(path="t.sql"), Settings(tmp_path, "0"))
    assert (reader.names, reader.primary_key("t")) == (["t"], ["id", "key"])
    loader = Loader(tmp_path, table("id bigint, key varchar, flag bigint"), path="t.sql", encoding=encoding)
    loader.load()
    assert loader.rows() == [(1, "it's", 1), (2, "é", None)][: 2 if encoding else 1]
    faults = [("2", "key is not valid utf-8"), ("3", "key is not a plain value")][1 if encoding else 0 :]
    assert [(record, detail.partition(".")[0]) for record, _, detail in loader.problems()] == faults


def test_the_users_that_mariadb_dumps_are_skipped(tmp_path):
    sql = b"""CREATE TABLE t (a text, c text); INSERT INTO t VALUES ('x', 'y');
        CREATE USER `u`@`%` IDENTIFIED BY PASSWORD '*7B9E';
        /*M!100005 SET DEFAULT ROLE NONE FOR 'u'@'%' */;
        /*!80001 ALTER USER 'u'@'%' DEFAULT ROLE NONE */;"""
    assert parsed(tmp_path, sql) == [{"a": "x", "c": "y"}]
