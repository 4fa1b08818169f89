"""Finds the rows that add up others, and checks them. Loaded as data, they would count every amount twice."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import accumulate, combinations, permutations

import pyarrow as pa
import pyarrow.compute as pc

from loaders.files.grid import indexes_of
from loaders.files.totals.amounts import ZERO, Amounts
from loaders.files.totals.candidates import Figures, Look, likely_totals
from loaders.files.totals.pivots import Group, pivot_groups
from loaders.messages import Message

RECENT = 50
"""How many sections back a subtotal may start, and how many rows back the parts of a difference may be."""
SMALL_COUNT = 100
"""The size up to which whole numbers often add up by chance."""
NOT_ADDED = re.compile(
    r"(?i)%|\b(price|rate|ratio|margin|share|percent|average|avg|mean|per|balance|saldo|preis|year)\b"
)
"""Matches the title of a column in which a total's row has something else than a sum."""


@dataclass
class Totals:
    """The totals of a body, by the number of the entry. None of them is data."""

    right: list[int] = field(default_factory=list)
    wrong: dict[int, Message] = field(default_factory=dict)
    """What is wrong with each of the others."""
    groups: list[Group] = field(default_factory=list)


def check_totals(figures: Figures) -> Totals:
    """Takes the rows for a pivot table if they add up as one, and otherwise checks each that looks like a total."""
    if not figures.amounts or pc.all(figures.is_entry).as_py() is not False:
        return Totals()
    looks = likely_totals(figures)
    last = len(figures.body) - 1
    has_grand_total = looks.get(last) in (Look.LABEL, Look.NAME)
    groups = [] if pc.any(figures.is_entry).as_py() else pivot_groups(figures.amounts, last + 1 - has_grand_total)
    heads = [group.head for group in groups]
    if groups and has_grand_total:
        totals = _Check(figures, {last: looks[last]}, heads).run()
        if not totals.wrong:
            return Totals([*heads, *totals.right], {}, groups)
    elif _are_beyond_chance(groups, figures.amounts) and looks.keys().isdisjoint(heads):
        doubt = Message("subtotal_unconfirmed")
        return Totals([], dict.fromkeys(heads, doubt), groups)
    return _Check(figures, looks, []).run() if looks else Totals()


def _are_beyond_chance(groups: list[Group], columns: list[Amounts]) -> bool:
    """Whether two groups have several amounts of their own, and a subtotal that is no small count.

    Any run of equal amounts, such as a year's rent, also reads as groups of one row inside each other.
    """
    heads = {group.head for group in groups}

    def amounts_in(group: Group) -> int:
        return sum(row not in heads and any(column[row] for column in columns) for row in group.rows)

    subtotals = ([column[group.head] or ZERO for column in columns] for group in groups if amounts_in(group) > 1)
    return sum(any(abs(amount) > SMALL_COUNT or amount % 1 for amount in amounts) for amounts in subtotals) > 1


@dataclass(frozen=True)
class Sums:
    """The sum of some rows in each column, and how many they are."""

    amounts: tuple[Decimal, ...]
    count: int

    def __sub__(self, other: "Sums") -> "Sums":
        return Sums(tuple(a - b for a, b in zip(self.amounts, other.amounts, strict=True)), self.count - other.count)

    def __add__(self, other: "Sums") -> "Sums":
        return Sums(tuple(a + b for a, b in zip(self.amounts, other.amounts, strict=True)), self.count + other.count)


class _Check:
    """Goes down a body, and compares each row that looks like a total with the data of the sections above it."""

    def __init__(self, figures: Figures, looks: dict[int, Look], known_totals: list[int]) -> None:
        self.figures, self.columns, self.looks, self.known_totals = figures, figures.amounts, looks, set(known_totals)
        self.candidates, self.length = list(looks), len(figures.body)
        self.totals = Totals()
        self.nothing = Sums((ZERO,) * len(self.columns), 0)

        # A section starts after a gap, after a heading with no amounts, and after a total.
        body = figures.body
        gaps = pa.array(body.grid.gaps_in(body.block.body), pa.int64())
        self.breaks = {
            *indexes_of(pc.is_in(body.indexes, gaps)),
            *indexes_of(pc.invert(figures.has_amount)),
            self.length,
        }
        self.parents = {parent for row, look in looks.items() if look is Look.NAME for parent in self._parent(row)}
        self.stops = sorted({0, *self.breaks, *self.parents, *looks, *known_totals})
        self.above = self._running_sums(set(self.stops))
        """For each stop, the sums of all rows above it, totals too."""

    def _parent(self, row: int) -> list[int]:
        """The row that a subtotal is named after, as Total for Rent is. It starts a section, and can have an amount."""
        body, above = self.figures.body, range(row)[-RECENT:]
        *labels, total = map(body.grid.label, body.in_grid([*above, row]))
        return [parent for parent, label in zip(above, labels, strict=True) if total.endswith(f" {label}")][-1:]

    def _running_sums(self, rows: set[int]) -> dict[int, Sums]:
        by_column = [
            [total for row, total in enumerate(accumulate(column, initial=ZERO)) if row in rows]
            for column in self.columns
        ]
        return {row: Sums(tuple(sums), row) for row, *sums in zip(sorted(rows), *by_column, strict=True)}

    def run(self) -> Totals:
        left_out, starts = self.nothing, [self.nothing]
        for row in self.stops[:-1]:
            data = self.above[row] - left_out
            if row in self.known_totals or (row in self.looks and self._is_total(row, data, starts)):
                left_out += self._row(row)
                starts.append(data)
            elif row in self.breaks or row in self.parents:
                starts.append(data)
        return self.totals

    def _row(self, row: int) -> Sums:
        return Sums(tuple(column[row] or ZERO for column in self.columns), 1)

    def _is_total(self, row: int, data: Sums, starts: list[Sums]) -> bool:
        """Judges a row, and records it if it is a total.

        `data` has the sums of the data above the row, and `starts` those above the start of each section so far.
        """
        look = self.looks[row]
        sections = [data - start for start in [*reversed(starts[-RECENT:]), self.nothing]]
        # Unless the label is plain, it takes two rows to tell a sum from a row that repeats the one above.
        is_doubtful = look is Look.BARE or (
            look is Look.NAME and self.figures.own_texts(row) > 1 and not self.totals.right
        )
        sections = [section for section in sections if section.count >= (2 if is_doubtful else 1)]
        others: list[Sums] = []
        if look is not Look.BARE and (not row or row in self.breaks or data == starts[-1]):
            others += self._sections_below(row)
        if look is not Look.BARE and (self.totals.right or self.totals.wrong):
            others += self._differences(row)
        elif look is Look.RESULT:
            return False
        if any(self._adds_up(row, sums) for sums in sections + others):
            self.totals.right.append(row)
            return True
        own = self._row(row)
        nearest = min(sections, key=lambda section: sum(map(abs, (section - own).amounts)), default=self.nothing)
        if self._is_meant_as_total(row, nearest):
            self.totals.wrong[row] = self._fault(row, nearest)
        return row in self.totals.wrong

    def _sections_below(self, row: int) -> list[Sums]:
        """What a total that comes first may add up: the rows as far as the next total, or all the data below it."""
        following = bisect_right(self.candidates, row)
        stop = self.candidates[following] if following < len(self.candidates) else self.length
        through_row = self.above[row] + self._row(row)
        sections = [self.above[stop] - through_row]
        if not row:
            sections.append(self.above[self.length] - sum(map(self._row, self.candidates), self.nothing))
        return [section for section in sections if section.count > 1]

    def _differences(self, row: int) -> Iterator[Sums]:
        """What a result may be: one of the last totals, less or plus another, or less one of the last rows."""
        totals = [self._row(total) for total in self.totals.right[-4:]]
        for first, second in permutations(totals, 2):
            yield first - second
        if self.looks[row] is Look.RESULT:
            yield from (first + second for first, second in combinations(totals, 2))
            yield from (total - self._row(other) for total in totals for other in range(max(row - RECENT, 0), row))

    def _differing(self, row: int, section: Sums) -> list[tuple[Amounts, Decimal, Decimal]]:
        """The columns in which the row has an amount that is not the section's sum, with the amount and the sum."""
        pairs = zip(self.columns, (column[row] for column in self.columns), section.amounts, strict=True)
        return [
            (column, amount, actual)
            for column, amount, actual in pairs
            if amount is not None and not column.is_sum(amount, actual, max(section.count, 2))
        ]

    def _adds_up(self, row: int, section: Sums) -> bool:
        """Whether the row has the section's sums. Beside a sum it may have a mean, a count, or a rate."""
        differing = self._differing(row, section)
        agreeing = sum(bool(column[row]) for column in self.columns) - sum(bool(amount) for _, amount, _ in differing)
        if not agreeing and (differing or self.looks[row] is Look.BARE):
            return False
        return all(
            NOT_ADDED.search(column.title)
            or amount == section.count
            or (section.count > 0 and column.is_sum(amount, actual / section.count, 1))
            for column, amount, actual in differing
        )

    def _is_meant_as_total(self, row: int, section: Sums) -> bool:
        """Whether a row that does not add up is a faulty total, and not data that happens to look like one."""
        look = self.looks[row]
        if look is Look.LABEL:
            return True
        pairs = [
            (abs(amount), abs(actual)) for amount, actual in zip(self._row(row).amounts, section.amounts, strict=True)
        ]
        are_near = [actual / 2 <= amount <= 2 * actual for amount, actual in pairs if amount]
        is_near = any(are_near)
        is_last = row + 1 in self.breaks or row + 1 in self.looks
        if look is Look.BARE:
            return (
                is_last
                and is_near
                and self.figures.has_text[row - 1].as_py()
                and not self.figures.has_text[row].as_py()
            )
        has_other_text = self.figures.own_texts(row) > 1
        return is_last and all(are_near) if has_other_text else is_last or is_near

    def _fault(self, row: int, section: Sums) -> Message:
        differing = self._differing(row, section)
        sums = [each for each in differing if not NOT_ADDED.search(each[0].title)] or differing
        if not sums:
            return Message("total_of_nothing")
        column, amount, actual = sums[0]
        return Message("total_is_not_the_sum", column=column.title, amount=f"{amount:f}", sum=f"{actual:f}")
