"""Coupons' definitions on their way from a shop to its order lines."""

from support.loader import CATALOG, Loader
from support.shops import empty_shop

COUPONS = """
create table oc_coupon (coupon_id int primary key, code text, type char(1), discount decimal(15,4), shipping bool);
create table oc_coupon_category (coupon_id int, category_id int, primary key (coupon_id, category_id));
insert into oc_coupon values (1, 'Books', 'P', 50, 0), (2, 'UNSPENT', 'F', 100, 0);
insert into oc_coupon_category values (1, 3);
"""


def test_a_database_and_its_backup_give_the_same_coupons(tmp_path, mariadb):
    script = empty_shop() + COUPONS
    (tmp_path / "shop.sql").write_text(script)
    live = Loader(tmp_path, CATALOG["opencart"], url=mariadb.database(script).url())
    backup = Loader(tmp_path, CATALOG["opencart"], path="shop.sql")
    for loader in (live, backup):
        loader.load()
        assert loader.rows("coupon_category") == [(1, 3, 3)]
    assert live.rows("coupon") == backup.rows("coupon")
