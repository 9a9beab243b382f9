"""Problems from the lecturer's own table: all of it for everyone, or some rows for each student."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from id3core.data.classes_only import with_classes
from id3core.data.dataset import Array, Dataset
from id3core.errors import UserError
from id3core.learn.settings import Settings
from id3core.teach.homework.generator import LIMITS
from id3core.teach.homework.problems import (
    MARGIN,
    Problem,
    can_be_asked,
    check_rows,
    lead,
    sheet_table,
)
from id3core.words import counted, listed

MOST_ATTRIBUTES = 10
MOST_DRAWS = 400  # for one student; then the table is given up as unsuitable


@dataclass(frozen=True, eq=False)
class OwnTable:
    dataset: Dataset
    settings: Settings
    rows: int | None = None  # how many each student gets; None gives everyone the whole table

    def __post_init__(self) -> None:
        with_classes(self.dataset, "Homework")
        attributes, size = self.dataset.attributes, len(self.dataset)
        fewest, most = LIMITS["rows"]
        if len(attributes) > MOST_ATTRIBUTES:
            raise UserError(
                f"The table has {len(attributes):,} attributes, and a sheet holds "
                f"{MOST_ATTRIBUTES}. Leave some out."
            )
        if gaps := [column.name for column in attributes if column.has_missing]:
            raise UserError(
                f"Homework cannot have missing values. Fill them in, or leave out {listed(gaps)}."
            )
        if same := [column.name for column in attributes if np.ptp(column.cells) == 0]:
            raise UserError(f"Every row has the same value of {listed(same)}. Leave it out.")
        many_valued = [column.name for column in attributes if len(column.domain) > 2]
        if many_valued and self.settings.one_hot:
            raise UserError(
                f"The {self.settings.rule_set.title} rules would replace {listed(many_valued)} by "
                "one-hot columns, which the sheet does not show. Choose the CART rules."
            )
        if self.dataset.weight:
            raise UserError("Homework cannot have row weights. Choose no column of weights.")
        if self.rows is None and size > most:
            raise UserError(
                f"The table has {size:,} rows, and a sheet holds {most}. "
                "Choose how many rows to sample for each student."
            )
        if self.rows is not None and not fewest <= self.rows <= min(most, size - 1):
            raise UserError(
                f"Each student can have from {fewest} to {most} rows, and fewer than the table's "
                f"{size:,}, not {self.rows:,}."
            )
        check_rows(self.settings, self.rows or size)

    def problem(self, seed: int) -> Problem:
        if self.rows is None:
            return self._whole
        random = np.random.default_rng(seed)
        for _ in range(MOST_DRAWS):
            problem = self._of(np.sort(random.choice(len(self.dataset), self.rows, replace=False)))
            if _is_fair(problem):
                return problem
        raise UserError(
            f"Samples of {counted(self.rows, 'row')} from this table almost never give a tree with "
            "a clear root and a split below it. Try another number of rows, or the whole table."
        )

    @cached_property
    def _whole(self) -> Problem:
        problem = self._of(np.arange(len(self.dataset)))
        if problem.tree.is_leaf(0):
            raise UserError("This table's tree is a single leaf, so there is little to ask.")
        return problem

    def _of(self, rows: Array) -> Problem:
        dataset = sheet_table(self.dataset, rows, self.dataset.name)
        return Problem(dataset, self.settings, f"The class is {dataset.target.name}.")


def _is_fair(problem: Problem) -> bool:
    """Whether every question can be asked, and rounding by hand cannot change the root."""
    if problem.tree.height < 2:
        return False
    root = problem.expansion(0)
    return len(root.tied) == 1 and lead(root) >= MARGIN and can_be_asked(problem)
