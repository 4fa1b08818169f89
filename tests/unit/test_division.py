from decimal import ROUND_HALF_UP, Context, Decimal, localcontext
from random import Random

import duckdb
from jinja2 import Template
from support.workspace import ROOT

WIDE = Context(prec=60)


def test_duckdbs_division_is_exact_also_on_halves_and_vast_amounts():
    chance, cases = Random(1), []
    for _ in range(3000):
        divisor = Decimal(chance.randint(1, 10 ** chance.randint(1, 10))).scaleb(-chance.randint(0, 3))
        quotient = Decimal(chance.randint(-(10 ** (digits := chance.randint(1, 15))), 10**digits)).scaleb(-4)
        near_a_half = chance.choice(("0.00005", "0.00004999", "0.00005001", "0.00002"))
        cases.append((((quotient + Decimal(near_a_half)) * divisor).quantize(Decimal("1e-8"), context=WIDE), divisor))
    divide = Template((ROOT / "macros/dialects/money.sql").read_text()).module.duckdb__divide("a", "b", 4)
    rows = ", ".join(f"('{a:f}'::decimal(38, 8), '{b:f}'::decimal(26, 12))" for a, b in cases)
    found = duckdb.sql(f"select {divide} from (values {rows}) as cases (a, b)").fetchall()
    with localcontext(WIDE):
        assert found == [((a / b).quantize(Decimal("0.0001"), ROUND_HALF_UP),) for a, b in cases]
