"""What the words of a title or a label say about it, in English and the commonest other languages."""

import re
from unicodedata import combining, normalize

AMOUNT = re.compile(
    r"(amount|amt|balance|price|cost|fee|charge|total|subtotal|sum|value|sale|revenue|income|expense|spend|budget|rate"
    r"|debit|credit|withdrawal|deposit|paid|payout|tax|vat|net|gross|profit|margin|discount|refund|salary|wage|bonus"
    r"|bill|limit|commission|inflow|outflow|soll|haben|montant|solde|prix|importe|importo|precio|prezzo|valor|monto"
    r"|bedrag|prijs|belopp|belop|kwota|cena|castka|сумма|цена|\w*(betrag|preis|saldo|umsatz|kosten|gebuhr|金额|金額))s?"
)
ONLY_AMOUNT = re.compile(
    r"(amount|balance|price|cost|fee|total|debit|credit|withdrawal|deposit|qty|quantity|\w*betrag)s?"
)
"""Matches the words that can head nothing else. A column Value may hold colours, and one called Paid may hold yes."""
COUNT = re.compile(r"qty|quantity|count|units|stock|menge|anzahl|quantite|cantidad|aantal")
CALENDAR_UNIT = re.compile(r"year|quarter|month|week|day|age")
DATE = re.compile(r"date|fecha|dato|buchungstag|дата|\w*(datum|日付|日期)")
LABEL = re.compile(r"(account|item|name|product|article|model|line|category|description|region|size|konto|artikel)s?")
"""Matches the usual titles of a first column."""
IDENTIFIER = re.compile(r"id|key|code|sku|no|nr|number")
CODE = re.compile(
    r"(bar|post|zip)?code|zip|plz|(tele)?phone|mobile|fax|sku|ean|upc|gtin|isbn|iban|account|ip|version|ref(erence)?"
    r"|blz|bankleitzahl|\w*(konto|nummer|referenz|referentie)"
)
"""Matches the words for a column of digits that is no amount, and whose next value may start with a zero."""

# These patterns are text, since Arrow matches them against whole columns.
TOTAL_WORD = (
    r"(grand |sub[- ]?|sous[- ]|zwischen|end|eind)?"
    r"(totals?|totaux|totaal|totale|totalt|sum|summe|summa|gesamt[a-z]*|suma|razem|celkem|итого|всего|合計|合计|小計|小计)"
)
TOTAL_LABEL = rf"(?i)^({TOTAL_WORD}([ :(/-].*)?|.+ {TOTAL_WORD}:?)$"
"""Matches a cell that starts or ends with a word for a total. Excel's own subtotals put the word last."""
BARE_TOTAL_LABEL = rf"(?i)^{TOTAL_WORD}[ :\d]*$"
"""Matches a cell that has no other word."""
BALANCE_LABEL = r"(?i)^(\S+ ){0,2}(balance|[a-z]*saldo|solde|kontostand)([ :].*)?$"
RESULT_LABEL = r"(?i)^((net|gross|operating|other) )*(net|profit|loss|result|surplus|gewinn|ergebnis)([ :(/].*)?$"
"""Matches the label of a row that may be the difference of two others."""

DETAIL_LABEL = re.compile(
    r".*:$|.*\b(account|iban|bic|balance|period|from|until|statement|report|company|currency|total|page|created|printed"
    r"|generated|exported|downloaded|\w*konto\w*|\w*saldo|zeitraum|solde|compte|cuenta)\b",
    re.IGNORECASE,
)
"""Matches the label of a detail about a whole sheet, such as its account or its period."""
NO_VALUE = r"n\.?/?a\.?|tb[acd]|null|none|nan|nil|unknown|pending|k\.a\."
PLACEHOLDER = re.compile(rf"\W*|{NO_VALUE}", re.IGNORECASE)
"""Matches what people type where they have no value."""


def words(title: str) -> list[str]:
    """The words of a title or of a camelCase name, without case and accents."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", title).replace("#", " number ")
    folded = "".join(letter for letter in normalize("NFKD", spaced.casefold()) if not combining(letter))
    return re.findall(r"[^\W\d_]+", folded)


def has_word(title: str, *patterns: re.Pattern[str]) -> bool:
    return any(pattern.fullmatch(word) for word in words(title) for pattern in patterns)


def last_word_is(title: str, *patterns: re.Pattern[str]) -> bool:
    """Whether a title's last word outside brackets matches. It says what the column is, as in Account Balance."""
    return has_word(" ".join(words(re.sub(r"\(.*?\)", "", title))[-1:]), *patterns)


def names_an_amount(title: str) -> bool:
    """Whether a title is like Account Balance or Fee (EUR), and not like Tax Code or Value Date."""
    return has_word(title, AMOUNT) and not last_word_is(title, CODE, IDENTIFIER) and not names_a_date(title)


def names_a_date(title: str) -> bool:
    """Whether a title is like Value Date or Date paid, and not like Sales to date."""
    first_word = " ".join(words(title)[:1])
    return (last_word_is(title, DATE) or has_word(first_word, DATE)) and words(title)[-2:] != ["to", "date"]
