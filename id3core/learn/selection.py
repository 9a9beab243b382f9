"""How the count tables of a node's possible splits become a choice.

`known` is the table of the rows that have the attribute's value. `absent` has the summary
of the others, or is None where no row lacks a value.
"""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

import numpy as np

from id3core.data.dataset import Array, Dataset
from id3core.learn import measures
from id3core.learn.measures import TINY, Criterion
from id3core.learn.missing import MissingPolicy
from id3core.learn.target import Grouping, Target, target_of

NO_CANDIDATE = -np.inf
FEW_MIDPOINTS = 40  # up to here, they are quicker one by one
_POWERS_OF_TEN = np.array([float(10**power) for power in range(23)])  # those that are exact


class Obstacle(Enum):
    """The rule by which an attribute, or one of its thresholds, is not a candidate."""

    NO_VALUES = auto()
    ONE_VALUE = auto()
    SMALL_BRANCHES = auto()
    CLOSE_VALUES = auto()
    SAME_CLASS = auto()  # on both sides of the threshold
    COST = auto()  # of trying many thresholds, which is more than the best one gains
    NO_GAIN = auto()


@dataclass(eq=False)
class Selection:
    """ID3's way, and CART's: the best score wins."""

    dataset: Dataset
    criterion: Criterion
    policy: MissingPolicy
    min_branch: float  # at least two branches must have this many rows

    closest_values = 0.0  # no threshold goes between values that are this close
    threshold_is = "the midpoint of the two values beside it"
    # Where a gain must reach the average: by how much it may miss, and how many values for each
    # row keep an attribute out of that average.
    average_margin = many_values = 0.0

    @cached_property
    def target(self) -> Target:
        return target_of(self.dataset)

    @property
    def tolerance(self) -> float:
        """Scores this close are equal, in a level that is standardised."""
        return self.target.tie

    def tolerance_at(self, counts: Array) -> Array | float:
        """The same in the target's own units, at the nodes that have these summaries."""
        return self.tolerance * self.criterion.unit(counts)

    @property
    def grouping(self) -> Grouping:
        return self.target.grouping

    def table(self, known: Array, absent: Array | None) -> Array:
        return known if absent is None else self.policy.table(known, absent, self.target.rows)

    def left_out(self, absent: Array | None) -> Array | None:
        return None if absent is None else self.policy.left_out(self.target.rows(absent))

    def least_rows(self, table: Array, numeric: bool) -> Array | float:
        """The minimum for a branch of this split."""
        return self.min_branch

    def allowed(self, table: Array, numeric: bool) -> Array:
        least = np.asarray(self.least_rows(table, numeric))[..., None]
        return (self.target.rows(table) >= least - 1e-6).sum(-1) >= 2

    def too_close(self, lower: Array, upper: Array) -> Array:
        """Whether neighbouring values are too close for a threshold to go between them."""
        return lower + self.closest_values >= upper

    def gain(self, known: Array, absent: Array | None) -> Array:
        table = self.table(known, absent)
        gain = self.criterion.gain(table)
        if (left_out := self.left_out(absent)) is None:
            return gain
        size = self.target.rows(table).sum(-1)
        return gain * size / np.maximum(size + left_out, TINY)

    def ratio(self, gain: Array, known: Array, absent: Array | None) -> Array:
        """In the split information, the rows left out count as one more branch."""
        sizes, left_out = self.table(known, absent).sum(-1), self.left_out(absent)
        if left_out is not None:
            sizes = np.concatenate([sizes, left_out[..., None]], -1)
        return measures.gain_ratio(gain, measures.entropy(sizes))

    def correction(self, tried: Array, rows: Array) -> Array | float:
        """What a threshold's gain pays for being the best of many that were tried."""
        return 0.0

    def scores(
        self, known: Array, absent: Array | None, tried: Array | None = None
    ) -> tuple[Array, Array]:
        """Each split's gain, and its merit: the score by which the highest wins.

        `tried` is given for a number, and is how many thresholds it was the best of.
        """
        merit = gain = self.gain(known, absent)
        if tried is not None:
            rows = self.target.rows(known.sum(-2) if absent is None else known.sum(-2) + absent)
            merit = gain = gain - self.correction(tried, rows)
        if self.criterion.ratio:
            merit = self.ratio(gain, known, absent)
        return gain, self._only_allowed(merit, known, absent, tried is not None)

    @property
    def ratio_within_attribute(self) -> bool:
        return self.criterion.ratio

    def rank(self, known: Array, absent: Array | None, numeric: bool) -> Array:
        """Ranks one attribute's thresholds or subsets as their scores would, with less work."""
        if self.ratio_within_attribute:
            rank = self.scores(known, absent)[1]
        else:
            rank = self.criterion.rank(self.table(known, absent))
        return self._only_allowed(rank, known, absent, numeric)

    def _only_allowed(
        self, merit: Array, known: Array, absent: Array | None, numeric: bool
    ) -> Array:
        if self.min_branch:
            return np.where(self.allowed(self.table(known, absent), numeric), merit, NO_CANDIDATE)
        if self.left_out(absent) is not None:  # then some row must have the value
            return np.where(known.any((-2, -1)), merit, NO_CANDIDATE)
        return merit

    @property
    def tries_every_midpoint(self) -> bool:
        """With a minimum, the best threshold may be the last one allowed, whatever its classes."""
        return self.min_branch > 0 or not self.target.has_boundaries

    @property
    def is_plain_gain(self) -> bool:
        """Whether a split's merit is its information gain, and nothing else matters."""
        in_bits = self.criterion.total is measures.total_entropy
        return in_bits and not (self.criterion.ratio or self.refuses_splits)

    @property
    def refuses_splits(self) -> bool:
        """Whether an attribute that separates the rows may still not be a candidate."""
        return self.min_branch > 0

    def thresholds(self, attribute: Array, lower: Array, upper: Array) -> Array:
        """For each of several splits, the threshold between two neighbouring values."""
        return midpoints(lower, upper)

    @cached_property
    def averaged(self) -> Array:
        return np.zeros(len(self.dataset.attributes), bool)

    def average_gain(self, gain: Array, merit: Array) -> Array | None:
        """The gain that a candidate must reach at each node, if the rules have such a bar."""
        return None

    def contenders(self, gain: Array, merit: Array) -> Array:
        """`merit`, as attributes × nodes, without the candidates that may not win."""
        return merit

    @property
    def pseudocode(self) -> str | None:
        return None

    def statement(self) -> list[str]:
        return []


class InOrderOfMeans(Selection):
    """rpart's way with a number to predict: it never tries every subset."""

    @property
    def grouping(self) -> Grouping:
        words = "As in rpart, they were put in order of their means and cut at each place."
        return self.target.grouping._replace(most_values=2, words=words)


class Quinlan(Selection):
    """C4.5's way, as Weka's J48 has it, down to its margins."""

    tolerance = 1e-6
    closest_values = 1e-5
    average_margin = 1e-3
    many_values = 0.3
    threshold_is = "the largest value in the table that is not above the midpoint"
    ratio_within_attribute = False  # a threshold is chosen by its gain
    tries_every_midpoint = refuses_splits = True

    def least_rows(self, table: Array, numeric: bool) -> Array | float:
        if not numeric:
            return self.min_branch
        tenth_per_class = 0.1 * table.sum((-2, -1)) / len(self.dataset.classes)
        return np.where(
            tenth_per_class <= self.min_branch, self.min_branch, tenth_per_class.clip(max=25)
        )

    def correction(self, tried: Array, rows: Array) -> Array | float:
        if self.criterion.total is not measures.total_entropy:
            return 0.0  # the correction is in bits
        return np.log2(np.maximum(tried, 1)) / rows

    def scores(
        self, known: Array, absent: Array | None, tried: Array | None = None
    ) -> tuple[Array, Array]:
        gain, merit = super().scores(known, absent, tried)
        return gain, merit if tried is None else np.where(gain < 1e-6, NO_CANDIDATE, merit)

    def thresholds(self, attribute: Array, lower: Array, upper: Array) -> Array:
        each = attribute.tolist(), lower.tolist(), upper.tolist()
        return np.array(list(map(self._threshold, *each)))

    def _threshold(self, attribute: int, lower: float, upper: float) -> float:
        if attribute not in self._sorted:
            self._sorted[attribute] = np.sort(self.dataset.attributes[attribute].cells)
        values, middle = self._sorted[attribute], midpoint(lower, upper)
        at_most_middle = values.searchsorted(middle + 1e-6, "right")  # with J48's tolerance
        below_upper = values.searchsorted(upper)  # which that tolerance must not reach
        return float(values[min(at_most_middle, below_upper) - 1])

    @cached_property
    def _sorted(self) -> dict[int, Array]:
        return {}

    @cached_property
    def averaged(self) -> Array:
        """An attribute with very many values does not raise the bar, unless all are like it."""
        many = self.many_values * self.dataset.class_counts.sum()
        few = np.array([len(column.domain) < many for column in self.dataset.attributes])
        return few | (not few.any())

    def average_gain(self, gain: Array, merit: Array) -> Array | None:
        if not self.criterion.ratio:
            return None
        counted = (merit > NO_CANDIDATE) & self.averaged[:, None]
        total = np.where(counted, gain, 0).sum(0)
        return np.where(counted.any(0), total / np.maximum(counted.sum(0), 1), np.inf)

    def contenders(self, gain: Array, merit: Array) -> Array:
        average = self.average_gain(gain, merit)
        if average is None:
            return merit
        return np.where(gain >= average - self.average_margin, merit, NO_CANDIDATE)

    @property
    def pseudocode(self) -> str | None:
        return "keep those of at least average gain" if self.criterion.ratio else None

    def statement(self) -> list[str]:
        lines = []
        if self.criterion.ratio:
            lines.append("Only attributes of at least average gain compete.")
        if self.criterion.ratio and not self.averaged.all():
            lines[-1] += (
                " The average counts an attribute only if its number of values is less than "
                f"{self.many_values} × the table's rows."
            )
        if any(column.numeric for column in self.dataset.attributes):
            lines.append(self._threshold_statement)
        return lines

    @property
    def _threshold_statement(self) -> str:
        text = "A threshold is chosen by its gain"
        if self.criterion.total is measures.total_entropy:
            text += ", which is then lowered by log2(thresholds tried) / rows"
        if self.min_branch:
            text += (
                ". Each side needs 0.1 × rows / classes, up to 25 rows, if that is more than the "
                "minimum for a branch"
            )
        return f"{text}. The threshold is written as {self.threshold_is}."


def midpoint(lower: float, upper: float) -> float:
    """Halfway between two values, without float noise, so the threshold shown is the one used.

    >>> midpoint(0.1, 0.2)
    0.15
    """
    middle = float(f"{lower / 2 + upper / 2:.15g}")
    return middle if lower <= middle < upper else lower


def midpoints(lower: Array, upper: Array) -> Array:
    """`midpoint` of many pairs. Rounding to 15 digits by arithmetic is far quicker than by text.

    >>> midpoints(np.array([0.1, -3.0, 1e-30] * 20), np.array([0.2, 3.0, 2e-30] * 20))[:3].tolist()
    [0.15, 0.0, 1.5e-30]
    """
    rounded, is_sure = np.empty(len(lower)), np.zeros(len(lower), bool)
    if len(lower) > FEW_MIDPOINTS:
        middle = lower / 2 + upper / 2
        places = 14 - np.floor(np.log10(np.fmax(np.abs(middle), TINY)))
        power = _POWERS_OF_TEN.take(places.astype(np.intp), mode="clip")
        digits = middle.clip(-1e15, 1e15) * power
        rounded = digits.round() / power
        # Not where there are too few or too many digits, or where the product ends in a half.
        is_sure = (np.abs(digits) > 1e14) & (np.abs(digits) < 1e15) & (digits % 1 != 0.5)
        is_sure &= (lower <= rounded) & (rounded < upper)
    others = np.flatnonzero(~is_sure)
    rounded[others] = list(map(midpoint, lower[others].tolist(), upper[others].tolist()))
    return rounded
