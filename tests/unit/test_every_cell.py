"""The rule for spreadsheets: each cell that holds a value lands, or its place is named with the reason."""

import csv
import re
from datetime import date, timedelta
from decimal import Decimal
from itertools import count
from random import Random

import pytest
from support.samples import inferred_source, write_workbook

from loaders.errors import LoadError
from loaders.files.tables import TableFileReader
from loaders.landing.extract import FAULT, FILE, PLACE, Settings
from loaders.landing.raw_table import RawTable
from loaders.options import FileOptions

MONTHS = ["Jan 2026", "Feb 2026", "Mar 2026", "Apr 2026"]


class Cells:
    """Makes cells, no two of them alike, so that each can be looked for in what lands."""

    def __init__(self, seed):
        self.random, self.serial = Random(seed), count(1)

    def chance(self, share):
        return self.random.random() < share

    def word(self):
        return "Z" + "".join("bcdfghjklm"[int(digit)] for digit in f"{next(self.serial):03}")

    def amount(self):
        return Decimal(self.random.randrange(100, 900) * 1000 + next(self.serial)) + Decimal("0.37")

    def day(self):
        return date(2024, 1, 1) + timedelta(next(self.serial))

    def anything(self):
        return self.random.choice([self.word, self.word, self.amount, self.amount, self.day, lambda: None])()


def save(folder, rows, suffix):
    path = folder / f"a.{suffix}"
    if suffix == "xlsx":
        write_workbook(path, *rows)
    else:
        width = max(map(len, rows))
        with path.open("w", newline="") as file:
            csv.writer(file).writerows([*row, *[None] * (width - len(row))] for row in rows)
    return path.name


def read(folder, path, source):
    """Gives the cells that each table would land, the places of rows that cannot, and the remarks."""
    reader = TableFileReader(source, FileOptions(path=path), Settings(folder, ""))
    landed, faulty, remarks = [], [], []
    for table in source.tables:
        landed.append([])
        extract = reader.read(table, RawTable(None, table.identifier))
        for row in (row for batch in extract.batches for row in batch.to_pylist()):
            place, fault, _ = row.pop(PLACE), row.pop(FAULT), row.pop(FILE)
            faulty += [place] if fault else []
            landed[-1] += [cell.removesuffix(" 00:00:00") for cell in row.values() if cell and not fault]
        remarks += extract.remarks
    return landed, faulty, remarks


def rows_named(places):
    numbers = set()
    for listed in filter(None, (re.search(r"rows? ([\d, to]+)", place) for place in places)):
        for first, last in re.findall(r"(\d+)(?: to (\d+))?", listed[1]):
            numbers.update(range(int(first), int(last or first) + 1))
    return numbers


def ordinary_table(make):
    """Gives the rows of a table as people keep one, the cells that are its data, and how many totals are wrong."""
    is_long = make.chance(0.3)
    has_dates = not is_long and make.chance(0.4)
    titles = MONTHS[: make.random.randint(2, 4)] if is_long else [make.word() for _ in range(make.random.randint(1, 3))]
    header = [make.word(), *[make.word()] * has_dates, *titles]
    rows = [[make.word()]] * make.chance(0.3) + [header]
    has_marks, has_subtotals = make.chance(0.3), make.chance(0.3)
    data, entries, wrong = [], [], 0

    def total(label, added):
        amounts = [sum(entry[at] for entry in added) for at in range(1 + has_dates, len(header))]
        return [label, *[None] * has_dates, *amounts]

    for _ in range(2 if has_subtotals else 1):
        section = [
            [make.word(), *[make.day()] * has_dates, *(make.amount() for _ in titles)]
            for _ in range(make.random.randint(3, 6))
        ]
        if has_marks:
            section[-1].append(make.word())
        entries += section
        rows += section + [total("Subtotal", section)] * has_subtotals + [[]] * make.chance(0.2)
    if make.chance(0.6):
        rows.append(total(make.random.choice(["Total", "Grand total", "Total costs", None]), entries))
        if wrong := make.chance(0.3):
            rows[-1][-1] += 100
    data = [str(cell) for entry in entries for cell in entry]
    return rows, data, wrong


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_of_an_ordinary_sheet_just_the_data_lands(tmp_path, suffix):
    for seed in range(40):
        make = Cells(seed)
        rows = [["Account:", make.word()], ["Balance:", make.amount()], []] * make.chance(0.3)
        tables = [ordinary_table(make) for _ in range(make.random.randint(1, 3))]
        for table_rows, _, _ in tables:
            rows += [*table_rows, []]
        has_footer = make.chance(0.3)
        rows += [[f"Printed by {make.word()}"]] * has_footer

        path = save(tmp_path, rows, suffix)
        landed, faulty, remarks = read(tmp_path, path, inferred_source(tmp_path, path))
        without_periods = [{cell for cell in cells if "2026" not in cell or "." in cell} for cells in landed]
        assert without_periods == [set(data) for _, data, _ in tables], seed
        expected = ["footer"] * has_footer + ["total does not check out"] * sum(wrong for _, _, wrong in tables)
        assert (faulty, sorted(remark.message.entry.reason for remark in remarks if remark.is_problem)) == (
            [],
            expected,
        ), seed


def disturb(rows, make):
    """Edits a sheet at random, as people and programs do."""
    for _ in range(make.random.randint(1, 4)):
        at, width = make.random.randrange(len(rows) + 1), make.random.randint(1, 5)
        match make.random.choice(["gap", "words", "anything", "column", "cell", "table"]):
            case "gap":
                rows.insert(at, [])
            case "words":
                rows.insert(at, [make.word() for _ in range(width)])
            case "anything":
                rows.insert(at, [make.anything() for _ in range(width)])
            case "column":
                rows[:] = [[*row[:width], make.anything(), *row[width:]] if row else row for row in rows]
            case "cell":
                rows[at - 1] = [*rows[at - 1], *[None] * width, make.anything()]
            case "table":
                rows[at:at] = ordinary_table(make)[0]


@pytest.mark.parametrize("when", ["before add", "after add"])
def test_of_any_sheet_each_cell_lands_or_is_named(tmp_path, when):
    checked = 0
    for seed in range(80):
        make = Cells(seed)
        rows = ordinary_table(make)[0]
        try:
            if when == "after add":
                source = inferred_source(tmp_path, save(tmp_path, rows, "csv"))
            disturb(rows, make)
            path = save(tmp_path, rows, "csv")
            if when == "before add":
                source = inferred_source(tmp_path, path)
            landed, faulty, remarks = read(tmp_path, path, source)
        except LoadError:
            continue
        checked += 1

        places = [*faulty, *(remark.place for remark in remarks)]
        titles = [column.source_name for table in source.tables for column in table.columns]
        known = " ".join([*titles, *places, *MONTHS, *(cell for cells in landed for cell in cells)])
        named_columns = set()
        for title in re.findall(r"column '(.*?)'", " ".join(places)):
            named_columns |= {at for row in rows for at, cell in enumerate(row) if cell and str(cell) in title}
            named_columns |= {int(number) - 1 for number in re.findall(r"\(column (\d+)\)", title)}
        for number, row in enumerate(rows, start=1):
            is_header_of_dates = any(cell in titles for cell in row) and "period" in titles
            if number not in rows_named(places) and not is_header_of_dates:
                lost = [
                    cell for at, cell in enumerate(row) if cell and str(cell) not in known and at not in named_columns
                ]
                assert not lost, seed
    assert checked > 60
