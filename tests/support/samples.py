"""Small sources, written for the tests."""

from openpyxl import Workbook

from loaders.catalog import Source
from loaders.landing.extract import Settings
from loaders.options import SourceOptions
from starloom.setup.add.files import file_tables
from starloom.setup.add.names import named
from starloom.setup.demo import generators
from starloom.setup.demo.generate import scratch_database
from support.loader import Loader


def generate(file, size, target):
    """Writes one of the demo's sources to a path or to a database's URL."""
    with scratch_database() as db:
        generators()[file].write(db, size, target)


def write_workbook(path, *rows, **more_sheets):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    for title, sheet_rows in more_sheets.items():
        sheet = book.create_sheet(title)
        for row in sheet_rows:
            sheet.append(row)
    book.save(path)


def inferred_source(folder, path):
    """The source that `add` would describe for these files."""
    tables = file_tables(Source("s", ()), SourceOptions(path=path), Settings(folder, ""), [])
    return Source("s", tuple(named(tables, taken=set(), notes=[])))


def added(folder, content, name="a.csv"):
    """Gives a loader that has loaded a file as `add` describes it. `content` is None for one that is saved."""
    if content is not None:
        (folder / name).write_bytes(content.encode())
    loader = Loader(folder, inferred_source(folder, name), path=name)
    loader.load()
    return loader


def dealer_sources(ws, mariadb, size=30):
    """Gives the CRM, the sales database, and the sources for starloom.yml."""
    crm, sales = mariadb.database().fill("crm.db", size), mariadb.database().fill("sales.db", size)
    generate("cars.xlsx", size, ws.folder / "cars.xlsx")
    return crm, sales, {"crm": {"url": crm.url()}, "sales": {"url": sales.url()}, "car_details": {"path": "cars.xlsx"}}


RETAIL = """
create table ORDERS (OrderID int primary key, SKUs varchar(200), RetailerName varchar(45), OrderDate datetime);
create table SKU (SKU varchar(20) primary key, Product varchar(45));
create table ORDER_STATUS (OrderID int primary key, Status varchar(20));
insert into SKU values ('K', 'Kettle'), ('T', 'Toaster');
insert into ORDERS values (1, 'T,K', 'North', '2024-05-01 10:00:00'), (2, 'K, K', 'South', '2024-05-02 10:00:00');
insert into ORDER_STATUS values (1, 'Shipped'), (2, 'New');
"""
