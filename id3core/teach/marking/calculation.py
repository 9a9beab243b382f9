"""A number worked out as on paper: perhaps by a mistaken method, perhaps rounding on the way."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from id3core.data.dataset import Array
from id3core.learn.measures import CRITERIA, Criterion

LOGS = {"log10": np.log10, "ln": np.log}


class Kind(Enum):
    IMPURITY = "impurity"  # of a node or a branch
    GAIN = "gain"
    SPLIT_INFORMATION = "split"
    RATIO = "ratio"


class Rounding(NamedTuple):
    """What is rounded on the way. Impurities always are, unless `places` is None."""

    places: int | None = None
    shares: bool = False  # 5/14 is written as 0.36
    terms: bool = False  # each product is rounded before the sum
    inside: bool = False  # the same goes for the impurities inside a gain
    cut: bool = False  # digits are dropped, not rounded

    def __call__(self, numbers: ArrayLike, wanted: bool = True) -> Array:
        numbers = np.asarray(numbers, float)
        if self.places is None or not wanted:
            return numbers
        scale = 10.0**self.places
        return (
            np.sign(numbers) * np.floor(abs(numbers) * scale + 1e-9 + 0.5 * (not self.cut)) / scale
        )


EXACT = Rounding()


@dataclass(frozen=True, eq=False)
class Calculation:
    kind: Kind
    criterion: Criterion
    counts: Array  # whose impurity is wanted, or the node's for a gain
    table: Array  # branches × classes; empty branches count for nothing
    mistake: str = ""  # an id from `mistakes.MISTAKES`
    # Numbers taken as given in place of being worked out. NaN is not given.
    given_before: float = np.nan
    given_branches: Array | float = np.nan
    given_gain: float = np.nan
    given_split: float = np.nan

    @property
    def entropy(self) -> bool:
        return self.criterion.symbol == "H"

    def value(self, rounding: Rounding = EXACT) -> float:
        if self.kind is Kind.IMPURITY:
            return float(self._impurity(self.counts, rounding))
        if self.kind is Kind.SPLIT_INFORMATION:
            return float(self._impurity(self.table.sum(1), rounding))
        if self.kind is Kind.GAIN or self.mistake == "gain-as-ratio":
            return self.gain(rounding)
        gain, split = float(rounding(self.gain(rounding))), self.split(rounding)
        return gain / split if abs(split) > 1e-9 else 0.0

    def before(self, rounding: Rounding = EXACT) -> float:
        return float(self._part(self.given_before, self.counts, rounding))

    def branches(self, rounding: Rounding = EXACT) -> Array:
        return self._part(self.given_branches, self.table, rounding)

    def split(self, rounding: Rounding = EXACT) -> float:
        return float(self._part(self.given_split, self.table.sum(1), rounding))

    def weights(self) -> Array:
        sizes = self.table.sum(1)
        if self.mistake == "unweighted-sum":
            return np.sign(sizes)
        if self.mistake == "unweighted-mean":
            return np.sign(sizes) / max(np.count_nonzero(sizes), 1)
        return sizes if self.mistake == "count-weights" else sizes / max(sizes.sum(), 1)

    def remainder(self, rounding: Rounding = EXACT) -> float:
        terms = rounding(self.weights(), rounding.shares) * self.branches(rounding)
        return float(rounding(terms, rounding.terms).sum())

    def gain(self, rounding: Rounding = EXACT) -> float:
        if not np.isnan(self.given_gain):
            return self.given_gain
        if self.mistake == "remainder":
            return self.remainder(rounding)
        sign = 1 if self.mistake == "added" else -1
        return self.before(rounding) + sign * self.remainder(rounding)

    def _part(self, given: Array | float, counts: Array, rounding: Rounding) -> Array:
        worked = rounding(self._impurity(counts, rounding if rounding.inside else EXACT))
        return np.where(np.isnan(given), worked, given)

    def _impurity(self, counts: Array, rounding: Rounding) -> Array:
        """Term by term, as on paper, which the engine's faster formulas do not follow."""
        sizes, present = counts.sum(-1), np.count_nonzero(counts, -1)
        shares = rounding(counts / np.maximum(sizes, 1)[..., None], rounding.shares)
        if self.entropy:
            logs = LOGS.get(self.mistake, np.log2)(np.where(shares > 0, shares, 1))
            terms = rounding(-shares * rounding(logs, rounding.inside), rounding.terms)
            impurity = terms.sum(-1) * (-1 if self.mistake == "lost-minus" else 1)
        elif self.criterion is CRITERIA["gini"]:
            impurity = 1 - rounding(shares**2, rounding.terms).sum(-1)
        else:
            impurity = 1 - shares.max(-1)
        if self.mistake == "pure-is-one":
            impurity = np.where(present == 1, 1.0, impurity)
        if self.mistake == "even-is-half":
            impurity = np.where((present == 2) & (2 * counts.max(-1) == sizes), 0.5, impurity)
        return np.where(sizes > 0, impurity, 0.0)
