"""SQL that gives a value as the XML of a cell of xlsx. What xlsx cannot hold as a number becomes text."""

MOST_CHARACTERS, MOST_DIGITS = 32_767, 15
TOO_LONG = "text_too_long_for_xlsx"
"""The code with which the SQL fails on a text that no cell can hold."""
TIME_FORMATS = {"date": "yyyy-mm-dd", "timestamp": "yyyy-mm-dd h:mm:ss", "time": "h:mm:ss", "interval": "[hh]:mm:ss"}
DAYS_BEFORE_1970 = 25_569
NOT_XML = r"[\x00-\x08\x0b\x0c\x0e-\x1f\x{fffe}\x{ffff}]"
ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#13;"}


def cell_sql(column: str, type_id: str, styles: dict[str, int]) -> str:
    """`styles` has the number of the workbook's style for each kind in TIME_FORMATS."""
    kind = "timestamp" if type_id.startswith("timestamp") else type_id
    attributes = f' s="{styles[kind]}"' if kind in styles else ""
    if kind in ("date", "timestamp"):
        # Excel counts a 29 February 1900, so its days are right only from March on.
        fits = f"cast({column} as date) between date '1900-03-01' and date '9999-12-31'"
        number = f"epoch(cast({column} as timestamp)) / 86400 + {DAYS_BEFORE_1970}"
    elif kind in ("time", "interval"):
        fits, number = "true", f"epoch({column}) / 86400"
    elif kind == "boolean":
        fits, number, attributes = "true", f"cast({column} as integer)", ' t="b"'
    elif kind in ("double", "float"):
        fits, number = f"isfinite({column})", column
    elif kind.endswith(("int", "integer", "decimal")):
        fits, number = f"abs(cast({column} as double)) < 1e{MOST_DIGITS}", column
    else:
        return f"if({column} is null, '<c/>', {_text_cell_sql(column)})"
    number_cell = f"concat('<c{attributes}><v>', {number}, '</v></c>')"
    return f"case when {column} is null then '<c/>' when {fits} then {number_cell} else {_text_cell_sql(column)} end"


def _text_cell_sql(column: str) -> str:
    """A cell of text, which a spreadsheet never runs as a formula."""
    text = f"cast({column} as varchar)"
    escaped = f"regexp_replace({text}, '{NOT_XML}', '\ufffd', 'g')"
    for character, entity in ESCAPES.items():
        escaped = f"replace({escaped}, '{character}', '{entity}')"
    cell = f"""concat('<c t="inlineStr"><is><t xml:space="preserve">', {escaped}, '</t></is></c>')"""
    return f"if(length({text}) > {MOST_CHARACTERS}, error('{TOO_LONG}'), {cell})"
