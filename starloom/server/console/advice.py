"""Puts the messages of loaders and models into an owner's words, and finds the controls that do what they ask.

Those messages are for a terminal, and name keys of the YAML and flags. They are stored as text, in the warehouse and in
the history, so they are matched as text. Each kind of control is a macro of remedies.html.
"""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from starloom.outputs.pages.wording import SOURCE_NAMES, moment, place
from starloom.workspace import uploads


class Rule(NamedTuple):
    pattern: str
    replacement: str | Callable[[re.Match[str]], str] = ""
    remedy: str | None = None
    """The kind of control. It is given the pattern's named groups."""


class Remedy(NamedTuple):
    kind: str
    values: dict[str, str]


@dataclass(frozen=True)
class Advice:
    text: str
    remedies: list[Remedy]


JSON_TEXT = r'"(?:[^"\\]|\\.)*"'
# A name as loaders/files/advice.py writes it into YAML: a text, or a list of its parts.
YAML_NAME = rf"(?P<yaml_name>{JSON_TEXT}|\[(?:{JSON_TEXT}(?:, )?)+\])"
TABLE = r"\w+\.(?P<table>\w+)"
TABLE_KEY = r"sources\.\w+\.tables\.(?P<table>\w+)"
IN_THE_YAML = "in its source's YAML"
# The title of the column that a fault of a cell starts with, after the place of its row.
FAULTY_COLUMN = r"(?P<kept>(?:^|row \d+, |; )(?P<column>(?:(?!row \d+, )[^;])+?)"
# How the failure of a whole source goes on, after the source's name.
SOURCE_FAILURE = r"(?:cannot|the|there|table|following|binlog_do_db|.+ is gone,)"

SETTINGS = [
    Rule(r'Set date_format: "(?P<day_first>.+?)" or "(?P<month_first>.+?)" for this .*?\.yml\.', "", "date_order"),
    Rule(r'Set decimal: "\." or decimal: "," for this .*?\.yml\.', "", "decimal_mark"),
    Rule(r" \(with decimal: (.)\)", r" (with \1 for decimals)"),
    Rule(
        r"If that is right, set encoding: (?P<guess>[\w-]+) for .*? as UTF-8\.",
        "If that reads right, confirm it. If not, choose another encoding.",
        "encoding",
    ),
    Rule(r"(?P<verb>[Ss])et encoding:(?: for (?:its|the|this) source)?", r"\g<verb>et its encoding", "encoding"),
    Rule(r"If the backup has another encoding, give that as encoding", "The backup may have another", "encoding"),
    Rule(rf"(?P<kept>of {TABLE} on the sheets .*)Choose one with sheet:\.", r"\g<kept>Which is it?", "table_name"),
    Rule(r"If the sheet has another name, give that as sources\.\w+\.sheet\.", "", "sheet"),
    Rule(r"Choose one with sources\.\w+\.prefix\.", "", "prefix"),
    # A shop's tables and columns always have OpenCart's names.
    Rule(r"If it has another name, give that \w+ sources\.opencart\.tables\.\w+\.\w+\.", "Is it the whole shop?"),
    Rule(rf"If (?:it|the sheet) has another name, give that as {TABLE_KEY}\.from\.", "", "table_name"),
    Rule(
        rf"""(?P<kept>no column (['"])(?P<column>.+?)\2.*?) If (?:it|a column) has another name, give that under"""
        rf" {TABLE_KEY}\.columns\.(?: One that only .*? YAML\.)?",
        r"\g<kept>",
        "column_name",
    ),
    Rule(r"If the server is only slow, raise sources\.\w+\.timeout\.", "", "timeout"),
    Rule(r", or remove changes: binlog\.", ", or have Starloom compare the rows at each update.", "no_binlog"),
    Rule(r"changes: binlog (?=needs|works)", "following changes as they happen ", "no_binlog"),
    Rule(r"(?P<kept>binlog_ignore_db keeps .*? out of the log\.)", r"\g<kept>", "no_binlog"),
    Rule(r"Say whether it is open, .*? status_classes: \{(?P<status>\d+): open\}", "What does it mean?", "status"),
    Rule(
        r"(?P<kept>no rate from (?P<currency>\w+) to (?P<to>\w+) .*?) Give one under rates in starloom\.yml\.",
        r"\g<kept> The order is in no total until there is one.",
        "rate",
    ),
]
DESCRIPTIONS = [
    Rule(
        rf'To load it, add \{{name: \w+, data_type: "(?P<type>[^"]+)", config: \{{meta: \{{from: {YAML_NAME},'
        rf" optional: true\}}\}}\}} to the columns of {TABLE} .*?\.sql\.",
        "",
        "new_column",
    ),
    Rule(
        rf"To leave it out for good, put leave_out: \{{(?P<part>\w+): \[{YAML_NAME}\]\}} in the meta of {TABLE}"
        rf" {IN_THE_YAML}\.",
        "",
        "leave_out",
    ),
    Rule(r"If it is no total, put totals: false in the table's meta\.", "", "no_totals"),
    Rule(
        r"""In its source's YAML, give (?P<column>\w+) the data_type "(?P<type>[^"]+)", or keep_text: .*? meta\.""",
        "",
        "column_type",
    ),
    Rule(
        rf"{FAULTY_COLUMN} is a percentage), and its column has no percent: true in the meta of its source's YAML",
        r"\g<kept>, in a column of plain numbers",
        "percent",
    ),
    Rule(
        rf"\. To load both, give {TABLE} a varchar column with the meta \{{holds: currency, from: {YAML_NAME}\}}"
        rf" {IN_THE_YAML}",
        "",
        "currency_column",
    ),
    Rule(
        rf"{FAULTY_COLUMN} has more places than) decimal\(\d+,\d+\)\. Declare more, or double to round it",
        r"\g<kept> can be kept exactly",
        "rounding",
    ),
    Rule(r", and repeat `starloom add \w+` with its path\.", ".", "more_tables"),
    Rule(r"to load it, name it after the path in `starloom add`", "to load it, tick it among the sheets"),
]
LOSSES = [
    Rule(r"If those rows are really gone, run again with --allow-mass-delete\.", "", "mass_delete"),
    Rule(r"If it is the right one, run again with --allow-mass-delete\.", "", "mass_delete"),
    Rule(r"or run again with --allow-mass-delete(?: to drop .*?`)?\.", "or accept the loss.", "mass_delete"),
    Rule(r"If it is gone for good, run once with --full-refresh\.", "", "gone_for_good"),
    Rule(r"and run once with --full-refresh\.", "and accept the loss.", "gone_for_good"),
]
WORDS = [
    Rule(rf"{re.escape(uploads.FOLDER)}/(?:\.drafts/)?\w+/\*", "The upload"),
    Rule(rf"{re.escape(uploads.FOLDER)}/(?:\.drafts/)?\w+/"),
    Rule(r"Its currency_value is negative, or at the end of its column", "Its exchange rate is negative or absurd"),
    Rule(r"is at the end of its column, as when", "is absurdly large, as when"),
    Rule(r"or currency_value is 0", "or its exchange rate is 0"),
    Rule(r"^date_added is empty", "It has no date"),
    Rule(r"^ORDER_STATUS has none", "The table of statuses has none"),
    Rule(r"sources\.\w+\.url leads to", "The connection leads to"),
    Rule(r" in sources\.\w+\.url\.", "."),
    Rule(r" Check sources\.\w+\.url\."),
    Rule(r"end sources\.\w+\.url with \?ssl_disabled=true to connect with no encryption", "connect with no encryption"),
    Rule(r"sources\.\w+\.url needs the environment variable .*? export it\.", "Its address or password is missing."),
    Rule(r"Put it back, or correct the path in starloom\.yml\.", "Put it back, or upload it."),
    Rule(r"Replace it with a whole backup, or delete it\.", "Replace it with a whole backup."),
    Rule(r" To add several files, put quotes around the pattern\."),
    Rule(r" To copy a new column, add it to .*? staging model\."),
    Rule(r" Give them in _\w+__sources\.yml\.", " Its columns are read as text."),
    Rule(r"Starloom has models for \w+ already, so only its address is needed\."),
    Rule(r"\nThe name \w+ is that of a source .*? such as our_\w+\.", "\nOther data can be added as “Something else”."),
    Rule(r"Add it as opencart, which (.*?\.) As .*? leaves\.", r"Add it as “Your OpenCart shop”, which \1"),
    Rule(r" ?`starloom problems` lists them after a run\."),
    Rule(r"(Start with|First) `starloom run`\.", "Add a source, or press “Update now” on the first page."),
    Rule(r"`starloom run` publishes it again\.", "“Update now” mends that."),
    Rule(r"(?<=\d) under notify"),
    Rule(r" `dbt build` shows the same in full\."),
    # PostgreSQL's driver says twice more that the connection failed, before it says why.
    Rule(r"(?:connection failed: )?connection to server at \S+(?: \(\S+\))?, port \d+ failed: (?:FATAL: +)?"),
    # A message starts with its source's name. A fault of a cell starts with its column's, and then the value in quotes.
    Rule(f"""^({"|".join(SOURCE_NAMES)})(?=: [^"])""", lambda found: place(found[1])),
    Rule(rf"^([a-z]\w*)(?=: {SOURCE_FAILURE} )", lambda found: place(found[1])),
    Rule(r"The source (\w+)(?= cannot be loaded)", lambda found: place(found[1])),
    Rule(r"The source (\w+) is stale\.", lambda found: f"{place(found[1])} is out of date."),
    Rule(r"at (\d{4}-\d\d-\d\d \d\d:\d\d:\d\d) UTC", lambda found: f"on {moment(found[1] + 'Z')}"),
    Rule(r"^Loading nothing$", "No source needs to be read"),
    Rule(r"^Loading (\w+(?:, \w+)*)$", lambda found: "Loading " + ", ".join(map(place, found[1].split(", ")))),
    Rule(r"(?<=nothing of )\w+(?= was loaded)", "this source"),
    Rule(
        r"\b(\w+)\.(\w+)(?= would shrink| differ\.| on the sheets|, whose columns|: [\d,]+ rows? read$)"
        r"|(?<=^  reading )(\w+)\.(\w+)",
        lambda found: place(*filter(None, found.groups())),
    ),
    Rule(r"(?<![\d,.])1 rows\b", "1 row"),
]
RULES = [rule._replace(pattern=f"(?m){rule.pattern}") for rule in (*SETTINGS, *DESCRIPTIONS, *LOSSES, *WORDS)]


@lru_cache(1000)
def advise(message: str) -> Advice:
    remedies = []
    for rule in RULES:
        if found := re.search(rule.pattern, message):
            message = re.sub(rule.pattern, rule.replacement, message)
            if rule.remedy:
                remedies.append(Remedy(rule.remedy, _values(found)))
    return Advice(re.sub(r"(?<=\S) {2,}| +$", " ", message).rstrip(), remedies)


def _values(found: re.Match[str]) -> dict[str, str]:
    values = found.groupdict()
    if yaml_name := values.pop("yaml_name", None):
        values["title"] = "".join(json.loads(yaml_name, strict=False))
    return {name: value for name, value in values.items() if name not in ("kept", "verb")}
