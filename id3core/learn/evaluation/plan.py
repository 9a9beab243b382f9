"""Which rows are held out for testing: folds, a random share, or the last rows."""

from dataclasses import dataclass
from numbers import Integral, Real

import numpy as np

from id3core.data.dataset import Array
from id3core.errors import UserError
from id3core.learn import sampling
from id3core.learn.options import check_within

USUAL_FOLDS = 10
MAX_FOLDS = 5_000
MAX_FOLD_ROWS = MAX_FOLDS * MAX_FOLDS  # folds × rows
MANY_FOLDS = 200  # beyond this, the folds' trees are not kept, and so no curve is drawn from them


@dataclass(frozen=True)
class Plan:
    """With no test set and no other way chosen, the plan is cross-validation."""

    folds: int | None = None  # by default ten, or one for each row of a smaller table
    holdout: float | None = None  # the share of rows to test on
    noise: float = 0.0  # the share of training rows whose class is changed
    per_class: str | None = None  # a key of REFEREES, for a tree per class
    seed: int = 0
    leave_one_out: bool = False  # a fold for each row
    last: int | None = None  # test on this many rows, from the end of the table

    def __post_init__(self) -> None:
        if self.folds is not None:
            check_within("number of folds", self.folds, Integral, 2, MAX_FOLDS)
        if self.holdout is not None:
            check_within("share held out", self.holdout, Real, 0.01, 0.99)
        if self.last is not None:
            check_within("number of last rows", self.last, Integral, 1)
        check_within("share of label noise", self.noise, Real, 0, 1)
        check_within("seed", self.seed, Integral, 0)

    @property
    def ways(self) -> int:
        """How many ways to hold out rows were asked for."""
        return sum(map(bool, (self.folds, self.holdout, self.leave_one_out, self.last)))

    def held_out(self, strata: Array) -> list[Array]:
        """The test rows of each trial. A random sample keeps the share of each stratum.

        >>> [rows.tolist() for rows in Plan(last=2).held_out(np.zeros(5))]
        [[3, 4]]
        """
        rows = len(strata)
        if rows < 2:
            raise UserError(
                "One row cannot be used for both training and testing. Add rows, or use a test set."
            )
        if self.holdout is not None:
            return [sampling.holdout(strata, self.holdout, self.seed)[1]]
        if self.last is None:
            return sampling.folds(strata, self._fold_count(rows), self.seed)
        if self.last >= rows:
            raise UserError(
                f"The table has {rows:,} rows, so testing on the last {self.last:,} leaves none "
                "for training."
            )
        return [np.arange(rows - self.last, rows)]

    def _fold_count(self, rows: int) -> int:
        if self.leave_one_out and rows > MAX_FOLDS:
            raise UserError(
                f"Leave-one-out grows a tree for each row, so its limit is {MAX_FOLDS:,} rows. "
                f"This table has {rows:,}. Use {USUAL_FOLDS} folds instead."
            )
        folds = rows if self.leave_one_out else self.folds or min(USUAL_FOLDS, rows)
        if folds > rows:
            raise UserError(f"{folds} folds need {folds} rows, and the table has {rows}.")
        if folds > (most := MAX_FOLD_ROWS // rows):
            raise UserError(f"With {rows:,} rows the limit is {most:,} folds, not {folds:,}.")
        return folds
