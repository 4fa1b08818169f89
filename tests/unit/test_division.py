from decimal import ROUND_HALF_UP, Context, Decimal, localcontext
from random import Random
from types import SimpleNamespace

import duckdb
from jinja2 import Template
from support.workspace import ROOT

WIDE = Context(prec=60)
MACROS = SimpleNamespace()
DBT = {"starloom": MACROS, "adapter": SimpleNamespace(dispatch=lambda name, _: getattr(MACROS, f"duckdb__{name}"))}
for file in ("dialects/money.sql", "currencies.sql"):
    vars(MACROS).update(vars(Template((ROOT / "macros" / file).read_text()).make_module(DBT)))


def rounded(value, places):
    return value.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)


def number(chance, digits, places):
    return Decimal(chance.randint(1, 10 ** chance.randint(1, digits))).scaleb(-places)


def test_duckdbs_division_is_exact_also_on_halves_and_vast_amounts():
    chance, cases = Random(1), []
    for _ in range(3000):
        divisor = Decimal(chance.randint(1, 10 ** chance.randint(1, 10))).scaleb(-chance.randint(0, 3))
        quotient = Decimal(chance.randint(-(10 ** (digits := chance.randint(1, 15))), 10**digits)).scaleb(-4)
        near_a_half = chance.choice(("0.00005", "0.00004999", "0.00005001", "0.00002"))
        cases.append((((quotient + Decimal(near_a_half)) * divisor).quantize(Decimal("1e-8"), context=WIDE), divisor))
    rows = ", ".join(f"('{a:f}'::decimal(38, 8), '{b:f}'::decimal(26, 12))" for a, b in cases)
    found = duckdb.sql(f"select {MACROS.divide('a', 'b')} from (values {rows}) as cases (a, b)").fetchall()
    with localcontext(WIDE):
        assert found == [(rounded(a / b, 4),) for a, b in cases]


def test_an_amount_is_converted_exactly_at_a_rate_of_any_size():
    chance = Random(2)
    cases = [
        (number(chance, 8, 4) * chance.choice((1, -1)), number(chance, 8, chance.choice((1, 4))), Decimal(divisor))
        for divisor in chance.choices(("1", "2", "0.8", "1.0835", "161.25"), k=3000)
    ]
    rows = ", ".join(f"({a:f}::decimal(19, 4), {r:f}::decimal(30, 16), {b}::decimal(26, 12))" for a, r, b in cases)
    found = duckdb.sql(f"select {MACROS.divide('a', 'b', rate='r')} from (values {rows}) as cases (a, r, b)").fetchall()
    with localcontext(WIDE):
        assert found == [(rounded(a * r / b, 4),) for a, r, b in cases]


def test_rounding_is_the_same_on_both_sides_of_a_million():
    amounts = ["0.005", "-0.005", "0.004999999999", "999999.995", "-999999.999999999999", "1000000", "1000000.005"]
    cases = [(Decimal(amount), places) for amount in amounts for places in range(5)]
    rows = ", ".join(f"('{amount:f}'::decimal(37, 12), {places})" for amount, places in cases)
    found = duckdb.sql(f"select {MACROS.round_to('a', 'p')} from (values {rows}) as cases (a, p)").fetchall()
    assert found == [(rounded(amount, places),) for amount, places in cases]
