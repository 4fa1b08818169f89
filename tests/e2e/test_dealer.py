from decimal import Decimal

from support.samples import dealer_sources, write_workbook

HEADER = ("Id Model", "Brand", "Model", "Year")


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
