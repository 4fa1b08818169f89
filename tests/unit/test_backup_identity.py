"""A shop is known by its content, and so is how recent its backup is."""

import os
from dataclasses import replace

import pytest
from support.backups import shop_backup
from support.loader import CATALOG, Loader, table

from loaders.errors import LoadError

SHOP = CATALOG["opencart"]
SHOP = replace(SHOP, tables=SHOP.only("order").tables + SHOP.only("order_history").tables)
SEPTEMBER = {1: "2025-09-01", 2: "2025-09-30"}
DECEMBER = SEPTEMBER | {3: "2025-12-20"}
OTHER_SHOP = {1: "2025-03-03", 2: "2025-04-04", 3: "2025-12-24", 4: "2025-12-25"}

OLDER_AND_NEWER = {
    "new orders": (shop_backup(SEPTEMBER), shop_backup(DECEMBER)),
    "a backdated order": (shop_backup(SEPTEMBER), shop_backup({1: "2025-09-01", 3: "2025-09-02"})),
    "an edit": (shop_backup(DECEMBER), shop_backup(DECEMBER, edits={1: "2025-12-21"})),
    "a status change": (shop_backup(DECEMBER), shop_backup(DECEMBER, history=["2025-12-21"])),
    "a deleted last order and an edit": (shop_backup(DECEMBER), shop_backup(SEPTEMBER, edits={1: "2025-12-21"})),
    "a deleted last order and a status": (shop_backup(DECEMBER), shop_backup(SEPTEMBER, history=["2025-12-21"])),
    "a deleted last order and a date": (
        shop_backup(DECEMBER, dumped="2025-12-21  3:00:00"),
        shop_backup(SEPTEMBER, dumped="2025-12-22  3:00:00"),
    ),
    "only the older has a date": (shop_backup(SEPTEMBER, dumped="2025-12-31 12:00:00"), shop_backup(DECEMBER)),
    "a dump in another time zone": (
        shop_backup(SEPTEMBER, dumped="2025-12-20 11:00:00"),
        shop_backup(DECEMBER, dumped="2025-12-20 09:00:00"),
    ),
    "a mistyped year": (shop_backup(SEPTEMBER, edits={1: "2205-09-01"}), shop_backup(DECEMBER)),
    "a wrong clock": (
        shop_backup(SEPTEMBER, dumped="2205-01-01 00:00:00"),
        shop_backup(DECEMBER, dumped="2025-12-21 00:00:00"),
    ),
    "the first orders": (shop_backup({}), shop_backup(SEPTEMBER)),
}
pairs = pytest.mark.parametrize(("older", "newer"), OLDER_AND_NEWER.values(), ids=OLDER_AND_NEWER)


@pytest.fixture
def shop(tmp_path):
    (tmp_path / ".starloom").mkdir()
    return Loader(tmp_path, SHOP, path="*.sql")


def load(loader, content, name="shop.sql", **settings):
    (loader.folder / name).write_bytes(content)
    return loader.load(**settings)


@pairs
def test_a_newer_backup_loads_and_an_older_one_is_held_back(shop, older, newer):
    load(shop, older)
    load(shop, newer)
    rows = shop.rows()
    with pytest.raises(LoadError, match=r"shop\.sql is older than what is loaded.*--allow-mass-delete"):
        load(shop, older)
    assert shop.rows() == rows


@pairs
@pytest.mark.parametrize("names", [("shop 30.09.2025.sql", "shop 20.12.2025.sql"), ("shop_2025-09-30.sql", "shop.sql")])
def test_the_newest_wins_whatever_it_is_called(shop, older, newer, names):
    (shop.folder / names[1]).write_bytes(newer)
    assert load(shop, older, names[0]).file == names[1]


def test_both_sides_are_named_and_the_older_can_be_accepted(shop):
    load(shop, shop_backup(DECEMBER))
    for settings in ({}, {"full_refresh": True}):
        with pytest.raises(LoadError, match=r"It has orders .* to 30 September 2025.* You have .* to 20 December 2025"):
            load(shop, shop_backup(SEPTEMBER), **settings)
    assert shop.load(allow_mass_delete=True).succeeded == 2 and shop.load().method == "unchanged"


def test_a_load_says_which_file_it_used_and_how_far_that_reaches(shop):
    phpmyadmin = b"-- Generation Time: Dec 23, 2025 at 01:05 PM\n" + shop_backup(DECEMBER)
    for content, reaches in (
        (shop_backup(DECEMBER), "2025-12-20T12:00:00Z"),
        (shop_backup(DECEMBER, dumped="2025-12-22  3:00:00"), "2025-12-22T03:00:00Z"),
        (phpmyadmin, "2025-12-23T13:05:00Z"),
    ):
        for result in (load(shop, content), shop.load()):
            assert (result.file, result.reaches) == ("shop.sql", reaches)


@pytest.mark.parametrize(
    "other",
    [shop_backup(OTHER_SHOP), shop_backup({7: "2025-12-24"}), shop_backup(OTHER_SHOP).replace(b"date_modified", b"x")],
    ids=["the same numbers", "other numbers", "other columns"],
)
def test_another_shop_is_held_back(shop, other):
    load(shop, shop_backup(DECEMBER))
    with pytest.raises(LoadError, match=r"shop\.sql seems to be of another shop.*to 20 December 2025"):
        load(shop, other)


def test_a_shop_stays_the_same_through_growth_a_purge_and_a_corrected_date(shop):
    def orders(first, last):
        return {number: f"2025-01-{number % 28 + 1:02}" for number in range(first, last)}

    load(shop, shop_backup(orders(1, 3)))
    load(shop, shop_backup(orders(1, 3000) | {2: "2025-02-01"}))
    assert load(shop, shop_backup(orders(1400, 4000) | {4000: "2025-03-01"})).deleted == 1399


@pytest.mark.parametrize("prefix", [b"oc_", b"uk_"])
def test_two_shops_in_one_folder_are_refused_by_name(shop, prefix):
    (shop.folder / "de.sql").write_bytes(shop_backup(DECEMBER))
    with pytest.raises(LoadError, match=r"more than one shop\. de\.sql has .* uk\.sql has"):
        load(shop, shop_backup(OTHER_SHOP).replace(b"oc_", prefix), "uk.sql")


def test_a_newer_backup_may_have_another_name_before_its_date(shop):
    (shop.folder / "store_2025-09-30.sql").write_bytes(shop_backup(SEPTEMBER))
    assert load(shop, shop_backup(DECEMBER), "shop_2025-12-20.sql").succeeded == 3


@pytest.mark.parametrize("damaged", [shop_backup(DECEMBER)[:-9], b"PK"])
def test_a_damaged_file_that_was_saved_last_does_not_pass_for_an_old_one(shop, damaged):
    load(shop, shop_backup(SEPTEMBER), "shop 30.09.2025.sql")
    os.utime(shop.folder / "shop 30.09.2025.sql", (0, 0))
    with pytest.raises(LoadError, match=r"shop 20\.12\.2025\.sql was cut short"):
        load(shop, damaged, "shop 20.12.2025.sql")


def test_any_other_database_goes_by_the_date_of_its_dump(shop):
    loader = Loader(shop.folder, table("order_id bigint", "order_id", "oc_order"), path="*.sql")
    older, newer = OLDER_AND_NEWER["a deleted last order and a date"]
    load(loader, newer, "a.sql")
    assert load(loader, older, "b.sql").file == "a.sql"
    (shop.folder / "a.sql").unlink()
    with pytest.raises(LoadError, match=r"b\.sql is older.* as of 2025-12-21 03:00:00.* as of 2025-12-22 03:00:00"):
        loader.load()


@pytest.mark.parametrize("name", ["shop.sql", "shop (2).sql"])
def test_a_backup_that_lacks_a_table_is_not_taken_for_an_older_one(shop, name):
    load(shop, shop_backup(DECEMBER, history=["2025-12-21"]))
    with pytest.raises(LoadError, match=r"(no|lacks the) table '?oc_order_history"):
        load(shop, shop_backup(DECEMBER).replace(b"oc_order_history", b"oc_other"), name)
