"""Checks the rows that look like summaries of others. Loaded as data, they would count every amount twice.

Such a row is left out if arithmetic proves it. Otherwise it is a problem, or, if it may well be data, it lands.
"""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import combinations, permutations
from operator import add, sub

import pyarrow as pa
import pyarrow.compute as pc

from loaders.files.grid import indexes_of
from loaders.files.totals.amounts import ZERO, Amounts
from loaders.files.totals.candidates import STATISTICS, Figures, Look, likely_totals
from loaders.files.totals.pivots import Groups, are_beyond_chance, pivot_groups
from loaders.files.values.vocabulary import has_word
from loaders.messages import Message

RECENT = 50
"""How many sections back a subtotal may start, and how many rows back the parts of a difference may be."""


@dataclass
class Totals:
    """The summaries in a body, by the number of the entry. None of them is data."""

    right: list[int] = field(default_factory=list)
    wrong: dict[int, Message] = field(default_factory=dict)
    """What is wrong with each of the others."""
    groups: Groups = field(default_factory=dict)


def check_totals(figures: Figures) -> Totals:
    """Takes the rows for a pivot table if they add up as one, and otherwise checks each that looks like a total."""
    if not figures.is_entry.false_count or not figures.amounts:
        return Totals()
    looks = likely_totals(figures)
    last = len(figures.body) - 1
    has_grand_total = looks.get(last) in (Look.LABEL, Look.NAME)
    groups = {} if pc.any(figures.is_entry).as_py() else pivot_groups(figures.amounts, last + 1 - has_grand_total)
    if groups and has_grand_total:
        totals = _Check(figures, {last: looks[last]}).run(set(groups))
        if not totals.wrong:
            return Totals([*groups, *totals.right], {}, groups)
    elif are_beyond_chance(groups, figures.amounts) and looks.keys().isdisjoint(groups):
        return Totals([], dict.fromkeys(groups, Message("subtotal_unconfirmed")), groups)
    return _Check(figures, looks).run(set()) if looks else Totals()


@dataclass(frozen=True)
class Sums:
    """The sum of some rows in each column, and how many they are."""

    amounts: tuple[Decimal, ...]
    count: int

    def __add__(self, other: "Sums") -> "Sums":
        return Sums(tuple(map(add, self.amounts, other.amounts)), self.count + other.count)

    def __sub__(self, other: "Sums") -> "Sums":
        return Sums(tuple(map(sub, self.amounts, other.amounts)), self.count - other.count)


class _Check:
    """Goes down a body, and compares each row that looks like a total with the data of the sections above it."""

    def __init__(self, figures: Figures, looks: dict[int, Look]) -> None:
        self.figures, self.columns, self.looks, self.candidates = figures, figures.amounts, looks, list(looks)
        self.totals, self.body, self.nothing = Totals(), figures.body, self._sums(range(0))
        self.repeats: list[int] = []
        """The rows such as Total costs that are the sum of just one row, which proves nothing."""
        gaps = pa.array(self.body.grid.gaps_in(self.body.block.body), pa.int64())
        is_break = pc.or_(pc.is_in(self.body.indexes, gaps), pc.invert(figures.has_amount))
        self.breaks = {*indexes_of(is_break), len(self.body)}
        """The rows that start a section: those after a gap, and headings with no amounts. So does one after a total."""

    def run(self, known_totals: set[int]) -> Totals:
        parents = {parent for row, look in self.looks.items() if look is Look.NAME for parent in self._parent(row)}
        data, starts, next_row = self.nothing, [(0, self.nothing)], 0
        for row in sorted({*self.breaks, *parents, *self.looks, *known_totals})[:-1]:
            data += self._sums(range(next_row, row))
            is_total = row in known_totals or (row in self.looks and self._is_total(row, data, starts))
            next_row = row + is_total
            if is_total or row in self.breaks or row in parents:
                starts.append((next_row, data))
        # Such a row is believed only in a table that has a proven total too.
        if self.repeats and self.repeats == self.totals.right:
            return Totals([], dict.fromkeys(self.repeats, Message("total_of_one_row")) | self.totals.wrong)
        return self.totals

    def _parent(self, row: int) -> list[int]:
        """The row that a subtotal is named after, as Total for Rent is. It starts a section, and can have an amount."""
        above = range(row)[-RECENT:]
        *labels, total = map(self.body.grid.label, self.body.in_grid([*above, row]))
        return [parent for parent, label in zip(above, labels, strict=True) if total.endswith(f" {label}")][-1:]

    def _sums(self, rows: range) -> Sums:
        return Sums(tuple(sum(column.filled(rows), ZERO) for column in self.columns), len(rows))

    def _row(self, row: int) -> Sums:
        return Sums(tuple(column[row] or ZERO for column in self.columns), 1)

    def _is_total(self, row: int, data: Sums, starts: list[tuple[int, Sums]]) -> bool:
        """Judges a row, and records it if it is a total.

        `data` has the sums of the data above the row. `starts` has the first row of each section so far, with the sums
        of the data above that.
        """
        look, has_totals = self.looks[row], bool(self.totals.right or self.totals.wrong)
        sections = {first: data - above for first, above in [*reversed(starts[-RECENT:]), starts[0]] if data != above}
        if look is Look.STATISTIC:
            return self._is_statistic(row, [first for first, sums in sections.items() if sums.count > 1])
        if look is Look.RESULT and not has_totals:
            return False
        proofs = [sums for sums in sections.values() if sums.count > 1 or look is Look.LABEL]
        if look is not Look.BARE:
            proofs += self._sections_below(row) if row in self.breaks or data == starts[-1][1] else []
            proofs += self._differences(row)
        nearest = min(sections.values(), key=lambda sums: sum(map(abs, (sums - self._row(row)).amounts)), default=data)
        may_repeat = look is not Look.BARE and nearest.count == 1 and (has_totals or self.figures.own_texts(row) == 1)
        if any(self._adds_up(row, sums) for sums in proofs):
            self.totals.right.append(row)
        elif may_repeat and self._adds_up(row, nearest):
            self.totals.right.append(row)
            self.repeats.append(row)
        elif self._is_meant_as_total(row, nearest):
            self.totals.wrong[row] = self._fault(row, nearest)
        else:
            return False
        return True

    def _is_statistic(self, row: int, first_rows: list[int]) -> bool:
        """Judges a row such as Average or Max, against the nearest section and, near the end, against all the data."""
        if not self._ends_section(row):
            return False
        kind, totals = self.figures.statistic_in(row), sorted({*self.totals.right, *self.totals.wrong})
        for first in first_rows[:1] + first_rows[-1:] * (row + RECENT > len(self.body)):
            inner = [total for total in totals if total >= first]
            runs = [range(start + 1, stop) for start, stop in zip([first - 1, *inner], [*inner, row], strict=True)]
            if all(column.is_statistic(row, STATISTICS[kind], runs) for column in self.columns):
                self.totals.right.append(row)
                return True
        # Max, Min and Count can be names, unless they stand together. Average cannot.
        is_no_name = kind in ("mean", "median") or Look.STATISTIC in map(self.looks.get, (row - 1, row + 1))
        if is_no_name and self.figures.own_texts(row) == 1:
            self.totals.wrong[row] = Message("wrong_statistic")
        return row in self.totals.wrong

    def _ends_section(self, row: int) -> bool:
        return row + 1 in self.breaks or row + 1 in self.looks

    def _sections_below(self, row: int) -> list[Sums]:
        """What a total that comes first may add up: the rows as far as the next total, or all the data below it."""
        following = bisect_right(self.candidates, row)
        stop = self.candidates[following] if following < len(self.candidates) else len(self.body)
        sections = [self._sums(range(row + 1, stop))]
        if not row:
            sections.append(self._sums(range(len(self.body))) - sum(map(self._row, self.candidates), self.nothing))
        return [section for section in sections if section.count > 1]

    def _differences(self, row: int) -> Iterator[Sums]:
        """What a result may be: one of the last totals, less or plus another, or less one of the last rows."""
        totals = [self._row(total) for total in self.totals.right[-4:]]
        yield from (first - second for first, second in permutations(totals, 2))
        if self.looks[row] is Look.RESULT:
            yield from (first + second for first, second in combinations(totals, 2))
            yield from (total - self._row(other) for total in totals for other in range(row)[-RECENT:])

    def _differing(self, row: int, section: Sums) -> list[tuple[Amounts, Decimal, Decimal]]:
        """The columns in which the row has an amount that is not the section's sum, with the amount and the sum."""
        return [
            (column, amount, actual)
            for column, actual in zip(self.columns, section.amounts, strict=True)
            if (amount := column[row]) is not None and not column.is_sum(amount, actual, max(section.count, 2))
        ]

    def _adds_up(self, row: int, section: Sums) -> bool:
        """Whether the row has the section's sums. Beside a sum it may have a mean, a count, or a rate."""
        differing = self._differing(row, section)
        agreeing = sum(bool(column[row]) for column in self.columns) - sum(bool(amount) for _, amount, _ in differing)
        if not agreeing and (differing or self.looks[row] is Look.BARE):
            return False
        return all(
            _is_rate(column)
            or amount == section.count
            or (section.count > 0 and column.is_sum(amount, actual / section.count, 1))
            for column, amount, actual in differing
        )

    def _is_meant_as_total(self, row: int, section: Sums) -> bool:
        """Whether a row that does not add up is a faulty total, and not data that happens to look like one."""
        pairs = zip(map(abs, self._row(row).amounts), map(abs, section.amounts), strict=True)
        are_near = [actual / 2 <= amount <= 2 * actual for amount, actual in pairs if amount]
        is_last, has_text = self._ends_section(row), self.figures.has_text
        if self.looks[row] is Look.BARE:
            is_near = any(are_near) and section.count > 1
            return is_last and is_near and has_text[row - 1].as_py() and not has_text[row].as_py()
        if self.looks[row] is Look.LABEL:
            return True
        return is_last and all(are_near) if self.figures.own_texts(row) > 1 else is_last or any(are_near)

    def _fault(self, row: int, section: Sums) -> Message:
        differing = self._differing(row, section)
        if not (sums := [each for each in differing if not _is_rate(each[0])] or differing):
            return Message("total_of_nothing")
        column, amount, actual = sums[0]
        return Message("total_is_not_the_sum", column=column.title, amount=f"{amount:f}", sum=f"{actual:f}")


def _is_rate(column: Amounts) -> bool:
    """Whether a total's row has something else than a sum in this column."""
    return "%" in column.title or has_word(column.title, "not_added")
