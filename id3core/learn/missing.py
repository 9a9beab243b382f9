"""What becomes of a row that lacks the value that a node tests.

Each policy answers one question, in `shares`: how much of such a row does each branch get?
Growing, predicting and the exported code all follow from the answer.
"""

from collections.abc import Callable

import numpy as np

from id3core.data.dataset import Array, Dataset
from id3core.errors import UserError
from id3core.learn.measures import TINY

Rows = Callable[[Array], Array]  # from summaries to the number of rows in each


class MissingPolicy:
    title: str
    statement: str
    pseudocode: str | None = None
    always_stated = False  # even where the tree's own rows lack nothing
    shares_rows = False  # it can break a row into fractions
    own_branch = False  # "missing" counts as one more value
    drops_rows = False
    moves_with_threshold = False  # then the best threshold need not be where the class changes

    def rows_kept(self, dataset: Dataset) -> Dataset:
        return dataset

    def shares(self, sizes: Array, starts: Array) -> Array:
        """`sizes` has the known rows in each branch of several splits, which begin at `starts`."""
        return np.zeros(len(sizes))

    def table(self, known: Array, absent: Array, rows: Rows) -> Array:
        """The count table that is scored, from the known rows' table and the others' counts."""
        return np.concatenate([known, absent[..., None, :]], -2)

    def left_out(self, absent: Array) -> Array | None:
        """How many of the `absent` rows that table leaves out, if it leaves any."""
        return None

    def note(self, branch: str) -> str:
        """Ends "A is missing in 3 rows, ...". `branch` is the one that gets most of them."""
        return "counted in a branch of their own, “?”."


class OwnBranch(MissingPolicy):
    title = "Their own branch"
    statement = "Rows with a missing value get a branch of their own, “?”."
    pseudocode = "rows that lack A get a branch of their own"
    own_branch = True


class Commonest(MissingPolicy):
    title = "Most common value at the node"
    statement = "Rows with a missing value join the node's largest branch."
    pseudocode = "rows that lack A join the largest branch"
    moves_with_threshold = True

    def shares(self, sizes: Array, starts: Array) -> Array:
        """
        >>> Commonest().shares(np.array([1, 3, 3, 2, 0]), starts=np.array([0, 3])).tolist()
        [0.0, 1.0, 0.0, 1.0, 0.0]
        >>> Commonest().shares(np.array([0.3, 0.1 + 0.2]), starts=np.array([0])).tolist()
        [1.0, 0.0]
        """
        # Sums of weights differ by float noise, which must not break a tie.
        largest = np.flatnonzero(sizes >= _per_split(np.maximum, sizes, starts) * (1 - 1e-9))
        return np.bincount(largest[largest.searchsorted(starts)], minlength=len(sizes)) * 1.0

    def table(self, known: Array, absent: Array, rows: Rows) -> Array:
        sizes = rows(known)
        if not sizes.size:  # the attribute has no values at all, so there is no branch to join
            return known
        shares = self.shares(sizes.ravel(), np.arange(0, sizes.size, sizes.shape[-1]))
        return known + (shares.reshape(sizes.shape)[..., None] > 0) * absent[..., None, :]

    def note(self, branch: str) -> str:
        return f"counted in the largest branch here, {branch}."


class Fractional(MissingPolicy):
    """As in Quinlan's C4.5, and in Zhou's book."""

    title = "Share the row between the branches"
    statement = (
        "An attribute's gain is found on the rows that have its value, times their share of the "
        "node. A row that lacks it goes down every branch, in proportion to the branches' sizes."
    )
    pseudocode = "rows that lack A go down every branch, as fractions"
    shares_rows = True

    def shares(self, sizes: Array, starts: Array) -> Array:
        """
        >>> Fractional().shares(np.array([1, 3, 0, 0]), starts=np.array([0, 2])).tolist()
        [0.25, 0.75, 0.5, 0.5]
        """
        sizes = sizes + (_per_split(np.add, sizes, starts) == 0)  # with nothing to go by, equally
        return sizes / np.maximum(_per_split(np.add, sizes, starts), TINY)

    def table(self, known: Array, absent: Array, rows: Rows) -> Array:
        return known

    def left_out(self, absent: Array) -> Array:
        return absent

    def note(self, branch: str) -> str:
        return "left out of the table. The gain is multiplied by the share of rows with a value."


class Drop(MissingPolicy):
    title = "Drop the row"
    statement = "Rows with a missing value are dropped."
    always_stated = drops_rows = True

    def rows_kept(self, dataset: Dataset) -> Dataset:
        gaps = [column.missing for column in dataset.attributes if column.has_missing]
        if not gaps:
            return dataset
        if (incomplete := np.logical_or.reduce(gaps)).all():
            raise UserError("Every row has a missing value, so dropping them leaves none.")
        return dataset.take(np.flatnonzero(~incomplete))


def _per_split(combine: np.ufunc, sizes: Array, starts: Array) -> Array:
    """The sum or the maximum over each split, repeated for each of its branches."""
    return np.repeat(combine.reduceat(sizes, starts), np.diff(starts, append=len(sizes)))


POLICIES: dict[str, MissingPolicy] = {
    "branch": OwnBranch(),
    "commonest": Commonest(),
    "fractional": Fractional(),
    "drop": Drop(),
}
