"""Entropy, gain and their relatives, each written once.

`counts` has one entry per class. A count `table` has a row per branch and a column per class.
Either may have any leading dimensions, so one call scores a whole level of the tree.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from id3core.data.dataset import Array
from id3core.learn.rules import TIE

# Each `total_` measure is the impurity times the number of rows. Totals of branches simply add
# up, which spares a division for every branch and makes an empty branch count for nothing.
Total = Callable[[Array], Array]


def _n_log_n(n: Array) -> Array:
    terms = np.log2(np.maximum(n, 1.0))  # 0 log 0 is taken as 0
    terms *= n
    return terms


def total_entropy(counts: Array) -> Array:
    """n × -Σ (c/n) log2 (c/n), which is n log2 n - Σ c log2 c."""
    return _n_log_n(counts.sum(-1)) - _n_log_n(counts).sum(-1)


def total_gini(counts: Array) -> Array:
    """n × (1 - Σ (c/n)²)."""
    n = counts.sum(-1)
    return n - (counts * counts).sum(-1) / np.maximum(n, 1)


def total_error(counts: Array) -> Array:
    """The number of rows outside the majority."""
    return counts.sum(-1) - counts.max(-1)


def impurity(counts: ArrayLike, total: Total = total_entropy) -> Array:
    counts = np.asarray(counts)
    return total(counts) / np.maximum(counts.sum(-1), 1)


def entropy(counts: ArrayLike) -> Array:
    """How mixed the classes are, in bits.

    >>> print(entropy([9, 5]).round(3))
    0.94
    """
    return impurity(counts, total_entropy)


def remainder(table: ArrayLike, total: Total = total_entropy) -> Array:
    """The impurity left after a split: each branch's, weighted by its share of the rows.

    >>> print(remainder([[2, 3], [4, 0], [3, 2]]).round(3))
    0.694
    """
    table = np.asarray(table)
    return total(table).sum(-1) / np.maximum(table.sum((-2, -1)), 1)


def gain(table: ArrayLike, total: Total = total_entropy) -> Array:
    """The impurity that a split removes.

    >>> print(gain([[2, 3], [4, 0], [3, 2]]).round(3))
    0.247
    """
    table = np.asarray(table)
    removed = impurity(table.sum(-2), total) - remainder(table, total)
    return np.where(removed < TIE, 0.0, removed)


def split_information(table: ArrayLike) -> Array:
    """The entropy of the branch sizes, whatever the classes."""
    return entropy(np.asarray(table).sum(-1))


@dataclass(frozen=True)
class Criterion:
    """A way to score a split, with the words for showing it."""

    title: str
    score_name: str
    impurity_name: str
    symbol: str
    total: Total
    ratio: bool = False

    def impurity(self, counts: ArrayLike) -> Array:
        return impurity(counts, self.total)

    def score(self, table: ArrayLike) -> Array:
        gained = gain(table, self.total)
        # A split with one branch has no split information, and no gain either: call that 0.
        return gained / np.maximum(split_information(table), TIE) if self.ratio else gained


CRITERIA = {
    "gain": Criterion("Information gain", "gain", "entropy", "H", total_entropy),
    "gain_ratio": Criterion("Gain ratio", "gain ratio", "entropy", "H", total_entropy, ratio=True),
    "gini": Criterion("Gini", "Gini gain", "Gini impurity", "Gini", total_gini),
    "error": Criterion("Misclassification error", "error drop", "error rate", "Error", total_error),
}
