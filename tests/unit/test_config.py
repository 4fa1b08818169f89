from datetime import timedelta
from decimal import Decimal

import pytest

from loaders.errors import SettingError
from starloom.workspace.config import expand, read_config


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "starloom.yml").write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_config(tmp_path)

    return read


def test_values_mean_what_was_typed(read):
    sources = read(
        "sources:\r\n  rates:\r\n    fixed: {usd: 0.1}\r\n  cars: {path: a.xlsx, sheet: 007}\r\n"
        "  opencart: {url: u, prefix: '', overlap: 2h}\r\njobs:\r\n  all:\r\n".encode("utf-16")
    ).sources
    assert sources.rates.fixed == {"USD": Decimal("0.1")}
    assert sources.by_name["cars"].sheet == "007"
    assert (sources.opencart.prefix, sources.opencart.overlap) == ("", timedelta(hours=2))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("source: {}", "unknown key 'source'. Did you mean 'sources'?"),
        ("sources: {crm: {url: a, path: b}}", "sources.crm: give either url"),
        ("sources: {crm: {url: a, sheet: b}}", "sheet: does not apply to a database"),
        ("sources: {crm: {url: a, overlap: soon}}", "duration"),
        ("sources:\n  crm: {url: a}\n  crm: {url: b}", "line 3: the key 'crm' is there twice"),
        ("sources:\n\tcrm: {url: a}", "not tabs"),
        ("sources: {crm: 'mysql://u:hunter2@h/d'}", "sources.crm: expected keys with values"),
        ("sources: {crm: {url:mysql://u:hunter2@h/d}}", "sources.crm: unknown key"),
        ("currency: zł", "currency: expected a currency's three letters"),
        ("sources: {rates: {fixed: {USD: 0}}}", "fixed.USD"),
        ("sources: {rates: {tables: {ecb: {filter: {currency: [USD]}}}}}", "sources.rates: tables can name only file"),
        ("sources: {opencart: {url: a, status_classes: {17: gone}}}", "'open', 'complete', 'cancelled' or 'refunded'"),
        ("sources: {uk: {kind: opencart, url: a, status_classes: {17: gone}}}", "sources.uk.status_classes.17: "),
        ("sources: {uk: {url: a, status_classes: {17: open}}}", "sources.uk: unknown key 'status_classes'"),
        ("sources: {uk: {kind: OpenCart, url: a}}", "sources.uk: unknown kind 'OpenCart'. Did you mean 'opencart'?"),
        ("sources: {uk: {kind: [a], url: a}}", "sources.uk: unknown kind"),
        ("sources: {second: {kind: crm, url: a}}", "unknown kind 'crm'"),
        ("sources: {opencart: {kind: bank, url: a}}", "cannot be called 'opencart'"),
        *(
            (f"sources: {{{name!r}: {{kind: opencart, url: a}}}}", "of the kind opencart cannot be called")
            for name in ("UK", "my shop", "a__b", "uk_", "2nd", "{{ x }}", "x" * 31, "bank", "settings", "starloom_uk")
        ),
        ("jobs: {a: {sources: [shop]}}", "jobs.a.sources: unknown source 'shop'"),
        ("jobs: {a: {schedule: '61 * * * *'}}", "jobs.a.schedule: Bad minute"),
        ("jobs: {a: {schedule: '0 0 9 ? * 2-6'}}", "MON-FRI"),
        ("exports: [{model: a, path: a.pdf}]", ".csv, .xlsx, .parquet"),
        ("# é\n".encode("cp1252"), "Save it as UTF-8"),
    ],
)
def test_a_fault_is_named_without_any_password(read, content, message):
    with pytest.raises(SettingError) as raised:
        read(content)
    assert message in str(raised.value) and "hunter2" not in str(raised.value)


def test_a_variable_for_a_password_needs_no_escaping(monkeypatch):
    monkeypatch.setenv("SECRET", "p@ss/w")
    assert expand("mysql://u:${SECRET}@host/db", "") == "mysql://u:p%40ss%2Fw@host/db"
    assert expand("${SECRET}", "") == "p@ss/w"
