"""A search finds what the screen shows, and no more."""

import csv

import duckdb

from starloom.outputs.browsing import SHOWN_NUMBER

ORDERS = """
create schema marts;
create schema audit;
create table marts.fct_orders as
select
    rate::decimal(22, 12) as eur_rate, id as order_id, first as is_first_order, total::decimal(18, 4) as total,
    timestamp '2025-03-04 05:06:07.3000' as ordered_at
from (values
    (1, 0.93, 10, false), (2, 1, -103.638, null), (3, 1, 13000.5, false), (3000, 1, 5, true), (4, 1, null, false)
) as orders (id, rate, total, first)
"""


def test_a_search_finds_what_the_screen_shows_and_an_exact_id_first(forms, ws):
    with duckdb.connect(ws.folder / "warehouse.duckdb") as db:
        db.execute(ORDERS)

    def found(search):
        reply = forms.get("/tables/marts.fct_orders/download.csv", params={"search": search}).raise_for_status()
        headings, *rows = csv.reader(reply.content.decode("utf-8-sig").splitlines())
        assert headings == ["Order ID", "Ordered at", "Total", "EUR rate", "Is first order"]
        return [int(row[0]) for row in rows]

    wanted = {
        "3000": [3000, 3],
        "yes": [3000],
        "\N{MINUS SIGN}103.638": [2],
        "13,000.50": [3],
        "10.000": [],
        "7.3": [],
        "0": [1, 2, 3, 4, 3000],
    }
    assert {search: found(search) for search in wanted} == wanted


def test_mysql_shows_a_number_alike(mariadb):
    shown = (
        SHOWN_NUMBER.format(f"cast({number} as char)") for number in ("0.930000", "1200", "10.0000", "1.5", "-1.2340")
    )
    assert list(mariadb.database().sql(f"select {', '.join(shown)}")) == [("0.93", "1200", "10.00", "1.50", "-1.234")]
