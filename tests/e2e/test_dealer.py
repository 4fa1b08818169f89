from decimal import Decimal

import pytest
from support.backups import mysqldump, opencart_backup
from support.loader import CATALOG, Loader
from support.samples import dealer_sources, write_workbook

from loaders.errors import LoadError, SettingError
from loaders.options import TableOptions
from loaders.table_options import with_table_options

HEADER = ("Id Model", "Brand", "Model", "Year")
# It has no cities and no countries. Its customers are numbers here, and text in the CRM.
REAL_SALES = """
create table branch (idbranch char(3) primary key, name text);
create table car (idcar varchar(17) primary key, idmodel varchar(9), color text, cost decimal(9,2));
create table sale (
    idsale varchar(9) primary key, idcar varchar(17), idcustomer int, idbranch char(3), date date, price decimal(9,2),
    state varchar(9), is_paid boolean
);
insert into branch values ('001', 'North');
insert into car values ('WVW1', '010', 'red', 100), ('17', '20', 'blue', 200);
insert into sale values
    ('A-1', 'WVW1', 7, '001', '2024-03-01', 110, 'posted', true),
    ('A-2', '17', 8, '001', '2024-03-02', 220, 'Posted', false),
    ('A-3', 'WVW1', 7, '001', '2024-03-03', 999, 'void', false);
"""
REAL_CRM = """
create table customer (idcustomer varchar(9) primary key, firstname text, lastname text);
insert into customer values ('007', null, 'Padded'), ('8', null, 'Plain'), ('08', null, 'Twin'), ('C-9', null, 'Coded');
"""
PROBLEMS = "audit.problems"
POSTED = {"sale": {"filter": {"state": ["posted"]}}}


def described(name, tables):
    return with_table_options(CATALOG[name], {table: TableOptions(**each) for table, each in tables.items()})


def saved_as(kind, database, folder):
    """The options of a source that has the database's rows."""
    if kind == "database":
        return {"url": database.url()}
    if kind == "workbook":
        sheets = {
            f"Our {name}": [
                [row[0] for row in database.sql(f"describe {name}")],
                *database.sql(f"select * from {name}"),
            ]
            for (name,) in database.sql("show tables")
        }
        write_workbook(folder / "saved.xlsx", **sheets)
        return {"path": "saved.xlsx"}
    (folder / "saved.sql").write_bytes(mysqldump(database) if kind == "backup" else opencart_backup(database))
    return {"path": "saved.sql"}


def test_a_change_or_delete_in_any_input_arrives(ws, mariadb):
    crm, sales, sources = dealer_sources(ws, mariadb)
    ws.configure(sources=sources)
    ws.run()
    profits = "select idsale, price - cost from sale left join car using (idcar) order by 1"
    assert ws.rows("select sale_id, profit from marts.fct_sales order by 1") == sales.sql(profits)
    assert ws.problems("crm") == [("5", "unknown category")]
    assert ws.problems("sales") == [("11", "unknown model"), ("17", "unknown car")]

    crm.sql("insert into category values (9, 'Staff')")
    sales.sql(
        "update country set name = 'España' where idcountry = 1; delete from city where idcity = 5;"
        "update car set cost = 1.01 where idcar = 2; delete from car where idcar = 3; delete from sale where idsale = 4"
    )
    twice = [(1, "Fiat", "Panda", 2020), (1, "Fiat", "Tipo", 2020)]
    write_workbook(ws.folder / "cars.xlsx", ("Cars",), HEADER, *twice, (99, "Seat", "NA", 2020))
    ws.run()
    assert ws.rows("select sale_id, profit from marts.fct_sales order by 1") == sales.sql(profits)
    assert ws.rows("select sum(revenue) from marts.monthly_profit") == sales.sql("select sum(price) from sale")
    assert ws.rows("select category from marts.dim_customers where customer_id = 5") == [("Staff",)]
    assert ws.rows("select country from marts.dim_branches where branch_id in (1, 6) order by 1") == [
        ("España",),
        (None,),
    ]
    assert ws.rows("select distinct model_id, model from marts.dim_cars where model is not null") == [(99, "NA")]
    assert not ws.problems("crm") and ws.problems("car_details") == [("1", "key used twice")] * 2
    ws.assert_equals_a_fresh_workspace()

    ws.configure(sources={})
    ws.run()
    assert ws.rows("from audit.problems") == [] and ws.rows("from marts.fct_sales")


def test_a_dealer_with_other_names_uses_the_same_marts(ws, mariadb):
    _, sales, sources = dealer_sources(ws, mariadb, size=5)
    sales.sql(
        "rename table sale to `Invoice Lines`; alter table `Invoice Lines` change price `Net %` decimal(12,2);"
        "alter table car change cost COST decimal(12,2); update car set cost = 0.1;"
        "update `Invoice Lines` set `Net %` = 0.3"
    )
    sources["sales"]["tables"] = {"sale": {"from": "invoice lines", "columns": {"price": "Net %"}}}
    ws.configure(sources=sources)
    ws.run()
    assert ws.rows("select sum(profit) from marts.fct_sales") == [(Decimal("1.0"),)]


def test_history_keeps_the_name_of_a_deleted_category_or_city(ws, mariadb):
    crm, sales, sources = dealer_sources(ws, mariadb, size=30)
    ws.configure(sources=sources)
    ws.run()
    past = (
        "select sale_id, customer_category from marts.fct_sales order by 1",
        "select branch_id, arg_min_null(city, valid_from) from marts.dim_branch_history group by 1 order by 1",
    )
    before = list(map(ws.rows, past))
    crm.sql("update customer set idcategory = 1; delete from category where idcategory > 1")
    sales.sql("update branch set idcity = 1; delete from city where idcity > 1")
    ws.run()
    assert list(map(ws.rows, past)) == before


@pytest.mark.parametrize("kind", ["database", "backup", "backup with no types", "workbook"])
def test_text_ids_a_filter_and_absent_tables_from_each_kind_of_source(tmp_path, mariadb, kind):
    options = saved_as(kind, mariadb.database(REAL_SALES), tmp_path)
    loader = Loader(tmp_path, described("sales", POSTED), **options)
    loader.load()
    assert [row[:4] for row in loader.rows("sale")] == [("A-1", "WVW1", 7, "001"), ("A-2", "17", 8, "001")]
    assert [row[:2] for row in loader.rows("car")] == [("17", "20"), ("WVW1", "010")]
    assert loader.rows("branch") == [("001", "North", None)]
    assert loader.rows("city") == loader.rows("country") == loader.problems() == []
    loader.load()
    assert not any(result.changed for result in loader.results)


@pytest.mark.parametrize("kind", ["database", "backup"])
def test_a_filter_on_a_flag_means_what_it_says(tmp_path, mariadb, kind):
    options = saved_as(kind, mariadb.database(REAL_SALES), tmp_path)
    loader = Loader(tmp_path, described("sales", {"sale": {"filter": {"is_paid": ["true"]}}}), **options)
    loader.load()
    assert [row[0] for row in loader.rows("sale")] == ["A-1"]
    with pytest.raises(LoadError, match="Give numbers, true or false"):
        Loader(tmp_path, described("sales", {"sale": {"filter": {"is_paid": ["paid"]}}}), **options).load()


@pytest.mark.parametrize(
    ("source", "table", "column", "code"),
    [("opencart", "setting", "key", "filter_column_has_rule"), ("bank", "statements", "iban", "table_option_unknown")],
)
def test_a_filter_undoes_no_rule_and_asks_about_no_column_that_cannot_be_there(source, table, column, code):
    with pytest.raises(SettingError) as refused:
        described(source, {table: {"filter": {column: ["any"]}}})
    assert refused.value.message.code == code


def test_a_filter_that_leaves_no_row_is_a_problem_until_one_comes(tmp_path, mariadb):
    sales = mariadb.database(REAL_SALES)
    loader = Loader(tmp_path, described("sales", {"sale": {"filter": {"state": ["booked"]}}}), url=sales.url())
    for _ in range(2):
        loader.load()
        assert [reason for _, reason, _ in loader.problems()] == ["nothing passes the filter"]
    sales.sql("update sale set state = 'booked'")
    loader.load()
    assert len(loader.rows("sale")) == 3 and not loader.problems()


def test_a_workbooks_branches_are_not_taken_for_the_cities_that_it_lacks(tmp_path, mariadb):
    sales = mariadb.database(f"{REAL_SALES} alter table branch add idcity int default 4")
    loader = Loader(tmp_path, CATALOG["sales"], **saved_as("workbook", sales, tmp_path))
    loader.load()
    assert (loader.rows("branch"), loader.rows("city")) == ([("001", "North", 4)], [])


def test_an_id_in_a_file_is_never_read_as_an_amount(tmp_path):
    ids = ["1,5", "1.234", "5", "K5", "R8"]
    write_workbook(
        tmp_path / "cars.xlsx", HEADER, *((each, "Brand", "Model", 2020) for each in ids), (6, "A", "B", 2020)
    )
    (loader := Loader(tmp_path, CATALOG["car_details"], path="cars.xlsx")).load()
    assert {row[0] for row in loader.rows()} == {*ids, "6"}


def test_an_id_that_raw_has_as_a_number_stays_one_until_a_text_comes(tmp_path, mariadb):
    crm = mariadb.database(
        "create table customer (idcustomer int primary key, firstname text, lastname text, idcategory int);"
        "insert into customer values (7, 'A', 'B', 1)"
    )
    (loader := Loader(tmp_path, CATALOG["crm"], url=crm.url())).load()
    versions = "select idcustomer, idcategory, _valid_to is null from raw.crm__customer__history order by all"
    crm.sql("alter table customer modify idcustomer varchar(9); update customer set idcategory = 2")
    loader.load(full_refresh=True)
    assert loader.sql(versions) == [(7, 1, False), (7, 2, True)]
    crm.sql("insert into customer values ('C-9', 'C', 'D', 1)")
    loader.load()
    assert loader.sql(versions) == [("7", 1, False), ("7", 2, True), ("C-9", 1, True)] and not loader.problems()


@pytest.mark.parametrize("target", [{}, {"target": "mysql"}], ids=["duckdb", "mysql"])
def test_a_real_dealer_whose_ids_are_text_in_one_table_and_numbers_in_another(ws, mariadb, schema, target):
    def rows(query):
        with ws.runner().warehouse.reading("marts.fct_sales", "marts.dim_cars", "marts.dim_customers", PROBLEMS) as db:
            return db.sql(query).fetchall()

    crm, sales = mariadb.database(REAL_CRM), mariadb.database(REAL_SALES)
    write_workbook(ws.folder / "cars.xlsx", HEADER, (10, "Fiat", "Panda", 2020), (20, "Seat", "Leon", 2021))
    sources = {"crm": {"url": crm.url()}, "sales": {"url": sales.url(), "tables": POSTED}}
    ws.configure(sources=sources | {"car_details": {"path": "cars.xlsx"}}, **target)
    ws.run()
    sold = (
        "select sale_id, car_id, branch_id, model, full_name, profit from marts.fct_sales"
        " left join marts.dim_cars using (car_id) left join marts.dim_customers using (customer_id) order by 1"
    )
    assert rows(sold) == [("A-1", "WVW1", "001", "Panda", "Padded", 10), ("A-2", "17", "001", "Leon", "Plain", 20)]
    assert rows(f"from {PROBLEMS}") == []

    sales.sql("update sale set state = if(idsale = 'A-2', 'void', 'posted'); update car set cost = 90")
    ws.run()
    assert [(row[0], row[-1]) for row in rows(sold)] == [("A-1", 20), ("A-3", 909)]
    [(record, reason, detail)] = rows(f"select record, reason, detail from {PROBLEMS}")
    assert (record, reason) == ("WVW1", "sold twice") and "2 sales (A-1,A-3)" in detail
    ws.call("report")
    assert "North" in (ws.folder / "report.html").read_text()


def test_other_tables_under_the_names_crm_and_sales_become_the_users_own(ws, mariadb):
    ws.configure()
    ws.env["CRM_URL"] = mariadb.database(
        "create table customer (id int primary key); insert into customer values (1)"
    ).url()
    ws.write("a.csv", "Name,Amount\nA,1\n")
    for name, where in (("crm", "${CRM_URL}"), ("sales", "a.csv")):
        assert f"{name} is added as a source of your own" in ws.call("add", name, where)
    ws.call("run")
    assert ws.rows("from staging.stg_crm__customer, raw.sales__a")[0][:3] == (1, "A", 1)
