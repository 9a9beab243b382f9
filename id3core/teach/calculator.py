"""The working for a split that is given only as counts, as exams give it."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from id3core.data.dataset import Column, Dataset
from id3core.errors import UserError
from id3core.explain import working
from id3core.explain.expansion import Candidate, Expansion
from id3core.formula import PLACES, Formula
from id3core.learn.fit import fit
from id3core.learn.settings import Settings
from id3core.render import tables
from id3core.render.formulas import formula_text
from id3core.render.step_text import table_text
from id3core.words import counted, quoted

MOST_CHARACTERS = 5_000
MOST_BRANCHES = MOST_CLASSES = 12
# Each impurity once. The gain's working passes through the weighted impurity on its way.
CRITERIA_SHOWN = {
    "gain_ratio": "Entropy, gain and gain ratio",
    "gini": "Gini",
    "error": "Misclassification error",
}
_COUNT = re.compile(r"([-−]?\d*\.?\d+)(?:/(\d*[1-9]\d*))?[+\-−]?")  # Mitchell writes [9+, 5−]
_FORM = "Give a line for each branch with a count for each class, such as “5 2” and then “3 3”."


@dataclass(frozen=True)
class Counts:
    branches: list[str]
    classes: list[str]
    table: list[list[float]]

    @cached_property
    def _dataset(self) -> Dataset:
        """A row for each cell, weighted by its count, so the working is the Step page's own."""
        branch, label = np.indices(np.shape(self.table)).reshape(2, -1)
        attribute, target = Column("A", branch, self.branches), Column("Class", label, self.classes)
        return Dataset("", (attribute,), target, weight=Column("", np.ravel(self.table)))

    def split(self, criterion: str) -> Candidate:
        tree = fit(self._dataset, Settings(criterion=criterion, max_depth=0))
        return Expansion(tree, 0).candidates[0]

    def formulas(self, criterion: str, places: int = PLACES) -> list[Formula]:
        split = self.split(criterion)
        before = working.impurity_formula(split.expansion.counts, split.expansion.criterion, places)
        if len(self.branches) == 1:
            return [before]
        branches = working.branch_formulas(split, places)
        return [before, *branches, *working.score_formulas(split, places)]

    def count_table(self) -> tables.TextTable:
        table = tables.count_table(self.split("gain"))
        rows = [row[:-1] for row in table.rows]  # the last column is one criterion's
        return replace(table, header=table.header[:-1], rows=rows, total=table.total[:-1])

    def text(self, places: int = PLACES) -> str:
        parts = [
            "\n".join([title, *(f"  {formula_text(each)}" for each in self.formulas(name, places))])
            for name, title in CRITERIA_SHOWN.items()
        ]
        return "\n\n".join([table_text(self.count_table()), *parts]) + "\n"


def read_counts(text: str) -> Counts:
    """A line or a bracket for each branch. Names may come before the counts, and classes above.

    >>> read_counts("Yes No\\nSunny: 2 3\\n[4+, 0-]")
    Counts(branches=['Sunny', '2'], classes=['Yes', 'No'], table=[[2.0, 3.0], [4.0, 0.0]])
    """
    if len(text) > MOST_CHARACTERS:
        raise UserError(f"That is over the limit of {MOST_CHARACTERS:,} characters.")
    lines = [line.strip(" ,\t") for line in re.split(r"[\n;\])]", text)]
    rows = [_row(line) for line in lines if re.search(r"\w", line) or line.startswith("+")]
    header = rows.pop(0)[0] if rows and not rows[0][1] else []
    if not any(any(counts) for _, counts in rows):
        raise UserError(f"There are no rows to count. {_FORM}")
    width = len(rows[0][1])
    for number, (name, counts) in enumerate(rows, 1):
        if len(counts) != width or width < 2:
            branch = quoted(" ".join(name)) if name else number
            first = f", and the first has {width}" if len(counts) != width else ""
            raise UserError(f"Branch {branch} has {counted(len(counts), 'count')}{first}. {_FORM}")
    if len(rows) > MOST_BRANCHES or width > MOST_CLASSES:
        raise UserError(f"The limits are {MOST_BRANCHES} branches and {MOST_CLASSES} classes.")
    branches = [" ".join(name) or str(number) for number, (name, _) in enumerate(rows, 1)]
    classes = header[-width:] if len(header) >= width else [f"Class {n + 1}" for n in range(width)]
    for last in (branches[-1], classes[-1]):
        if last.casefold() in ("total", "all", "sum"):
            raise UserError(f"Leave out {quoted(last)}: the totals are worked out for you.")
    return Counts(branches, classes, [counts for _, counts in rows])


def _row(line: str) -> tuple[list[str], list[float]]:
    """The words of the branch's name, and its counts. A name ending in a number needs a colon."""
    name, _, rest = line.rpartition(":")
    words, counts = re.findall(r"[^\s,|\[(]+", rest), list[float]()
    while words and (count := _COUNT.fullmatch(words[-1])):
        counts.insert(0, float(count[1].replace("−", "-")) / float(count[2] or 1))
        if not 0 <= counts[0] <= 1e12:
            raise UserError(f"A count must be from 0 to a million million, not {words[-1]}.")
        words.pop()
    return [*name.split(), *words], counts
