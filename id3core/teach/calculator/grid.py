"""The Calculator's boxes. Names and counts have their own places, so a name is never counted."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Literal

from id3core.errors import UserError
from id3core.teach.calculator.counts import Counts
from id3core.words import quoted

MOST_BRANCHES = MOST_CLASSES = 12
LARGEST_COUNT = 1e12
GROUPED = r"[1-9]\d{0,2}(?:,\d{3})+"  # 1,200
_COUNT = re.compile(r"(-?(?:\d+|\d*\.\d+))(?:/(0*[1-9]\d*))?[+-]?")  # Mitchell writes [9+, 5−]

Side = Literal["row", "column"]  # the first of the counts


def count_in(text: str) -> float | None:
    """
    >>> [count_in(text) for text in ("1,200", "1 200", "2,5", "7/2", "5−", "Sunny")]
    [1200.0, 1200.0, 2.5, 3.5, 5.0, None]
    """
    text = text.strip().replace("−", "-")
    if re.fullmatch(rf"{GROUPED}(\.\d+)?", re.sub(r"\s", ",", text)):
        text = re.sub(r"[\s,]", "", text)
    found = _COUNT.fullmatch(text.replace(",", "."))
    return float(found[1]) / float(found[2] or 1) if found else None


def looks_like_names(texts: Sequence[str]) -> bool:
    """Whether these are numbered as names are: 0 1, 1 2, or more in equal steps, as 10 20 30."""
    if len(texts) < 2 or not all(text.strip().isdecimal() for text in texts):
        return False
    numbers = [float(text) for text in texts]
    steps = {after - before for before, after in pairwise(numbers)}
    return numbers in ([0, 1], [1, 2]) or (len(numbers) > 2 and len(steps) == 1 and min(steps) > 0)


@dataclass
class CountGrid:
    """What is in each box. The first row names the classes, and the first column the branches."""

    cells: list[list[str]]
    # Where a paste had only numbers, which may be names. The student has not yet said.
    undecided: list[Side] = field(default_factory=list)

    def __post_init__(self) -> None:
        """Make it a rectangle that ends at the last box with anything in it."""
        filled = [(r, c) for r, row in enumerate(self.cells) for c, text in enumerate(row) if text]
        branches = max((row for row, _ in filled), default=0)
        classes = max((column for _, column in filled), default=0)
        if branches > MOST_BRANCHES or classes > MOST_CLASSES:
            raise UserError(f"The limits are {MOST_BRANCHES} branches and {MOST_CLASSES} classes.")
        rows = self.cells[: branches + 1] or [[]]
        self.cells = [[*row, *[""] * (classes + 1)][: classes + 1] for row in rows]

    def first(self, side: Side) -> list[str]:
        """The counts in the first row or column."""
        return self.cells[1][1:] if side == "row" else [row[1] for row in self.cells[1:]]

    def _has_names(self, side: Side) -> bool:
        return any(self.cells[0][1:] if side == "row" else [row[0] for row in self.cells[1:]])

    @property
    def _movable(self) -> list[Side]:
        """The undecided sides that would leave a branch, and two classes, if they were names."""
        branches, classes = len(self.cells) - 1, len(self.cells[0]) - 1
        room = {"row": branches > 1 and classes > 1, "column": branches > 0 and classes > 2}
        return [side for side in self.undecided if room[side]]

    @property
    def doubt(self) -> Side | None:
        """A side that looks so much like names that nothing is calculated until it is settled."""
        return next((side for side in self._movable if looks_like_names(self.first(side))), None)

    @property
    def offers(self) -> list[Side]:
        """The sides that are taken as counts, but that the student may still make names."""
        return [] if self.doubt else [side for side in self._movable if not self._has_names(side)]

    def decided(self, side: Side, names: bool) -> CountGrid:
        """With the first row or column of counts moved to the names, or confirmed as counts."""
        undecided = [each for each in self.undecided if each != side]
        if not names or side not in self._movable:
            return replace(self, undecided=undecided)
        header, *rows = self.cells
        if side == "row":
            return CountGrid([["", *rows[0][1:]], *rows[1:]], undecided)
        rows = [[f"{name} {first}".strip(), *rest] for name, first, *rest in rows]
        # A header that is one name short was for the other columns.
        classes = header[2:] if header[-1] else header[1:-1]
        return CountGrid([["", *classes], *rows], undecided)

    def counts(self) -> Counts:
        """An empty row or column is left out."""
        header, *body = [[text.strip() for text in row] for row in self.cells]
        columns = [at for at in range(1, len(header)) if any(row[at] for row in (header, *body))]
        classes = [header[at] or f"Class {at}" for at in columns]
        branches, table = [], []
        for number, row in enumerate(body, 1):
            if any(row):
                branch = f"Branch {quoted(row[0]) if row[0] else number}"
                boxes = zip(classes, columns, strict=True)
                table.append([_count(row[at], branch, name) for name, at in boxes])
                branches.append(row[0] or str(number))
        if len(classes) < 2 or not any(map(any, table)):
            raise UserError("There are no rows to count. Give the counts of two classes or more.")
        for last in (branches[-1], classes[-1]):
            if last.casefold() in ("total", "all", "sum"):
                raise UserError(f"Remove {quoted(last)}: the totals are calculated for you.")
        return Counts(branches, classes, table)


def _count(text: str, branch: str, name: str) -> float:
    if not text:
        raise UserError(f"{branch} has no count for {quoted(name)}. If there are no rows, give 0.")
    count = count_in(text)
    if count is None:
        raise UserError(f"{branch} has {quoted(text)} for {quoted(name)}. Give one number.")
    if not 0 <= count <= LARGEST_COUNT:
        raise UserError(f"A count must be from 0 to {LARGEST_COUNT:,.0f}, not {quoted(text)}.")
    return count
