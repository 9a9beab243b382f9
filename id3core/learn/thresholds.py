"""Find the best threshold on every numeric attribute, at every node of a level.

As in Mitchell, the candidates are the midpoints between neighbouring values where the class
changes. Fayyad and Irani showed that the best cut is always one of them.
"""

from dataclasses import dataclass

import numpy as np

from id3core.data.dataset import Array
from id3core.learn.examples import Examples
from id3core.learn.level import Level, batches, first_best
from id3core.learn.settings import Settings
from id3core.learn.splits import score_tables


@dataclass(frozen=True)
class Cuts:
    """The cuts of several groups, end to end. A group is one attribute at one node."""

    first: Array  # each group's first cut
    ends: Array  # the position of the last row below each cut
    scores: Array  # -inf for a cut that is no candidate, such as the one after the last row


class Thresholds:
    """Sorts each attribute once, and keeps that order as the rows move down the tree."""

    def __init__(self, examples: Examples, classes: Array, settings: Settings) -> None:
        self.examples, self.classes, self.settings = examples, classes, settings
        self.attributes = np.flatnonzero(examples.numeric)
        self.missing = bool(examples.has_missing[self.attributes].any())
        # Native integers index fastest, but on a huge table half the memory matters more.
        row_type = np.int32 if examples.numbers.size > 10_000_000 else np.intp
        self.order: Array = np.empty(examples.numbers.shape, row_type)
        self.repeats = np.empty(len(self.order), bool)
        for batch in batches(len(self.order), examples.size):
            self.order[batch] = np.argsort(examples.numbers[batch])
            values = _take_each(examples.numbers[batch], self.order[batch])
            self.repeats[batch] = (values[:, 1:] == values[:, :-1]).any(1) | self.missing

    def score(self, level: Level, scores: Array, lower: Array, upper: Array) -> None:
        """Fill in, as attributes × nodes, each best cut's score and the values beside it."""
        if not len(self.attributes):
            return
        # A stable sort on so small a key is one counting pass, and keeps the order of values.
        node_of = np.full(self.examples.size, len(level), np.min_scalar_type(len(level)))
        node_of[level.rows] = level.node
        before, self.order = self.order, self.order[:, : len(level.rows)]
        for batch in batches(len(self.attributes), before.shape[1]):
            by_node = np.argsort(node_of.take(before[batch]), kind="stable")
            self.order[batch] = _take_each(before[batch], by_node[:, : len(level.rows)])
            cuts = self.cuts(level, batch)
            best = first_best(cuts.scores, cuts.first).reshape(-1, len(level))
            attributes = self.attributes[batch]
            scores[attributes] = cuts.scores[best]
            lower[attributes], upper[attributes] = self.beside(batch, cuts.ends[best])

    def beside(self, batch: slice, ends: Array) -> tuple[Array, Array]:
        """The values just below and just above some cuts."""
        numbers, order = self.examples.numbers[batch], self.order[batch]
        attribute, below = np.divmod(ends, order.shape[1])
        above = np.minimum(below + 1, order.shape[1] - 1)
        return numbers[attribute, order[attribute, below]], numbers[
            attribute, order[attribute, above]
        ]

    def cuts(self, level: Level, batch: slice) -> Cuts:
        """Score every candidate of a batch of attributes, whose rows are in order by node."""
        order = self.order[batch]
        # Fetching the values is the slowest part, and they matter only if some are equal.
        repeats = self.repeats[batch].any()
        values = _take_each(self.examples.numbers[batch], order).ravel() if repeats else None
        classes = self.classes.take(order).ravel()
        totals = np.tile(level.counts.T, len(order))  # classes × groups
        group_ends = totals.sum(0).cumsum() - 1
        ends = _run_ends(values, classes, group_ends, self.missing)
        last = ends.searchsorted(group_ends)
        first = np.append(0, last[:-1] + 1)
        group = np.repeat(np.arange(len(first)), last - first + 1)
        starts = np.append(0, ends[:-1] + 1)

        missing = np.zeros_like(totals)
        if self.missing and values is not None:
            absent = np.flatnonzero(values == np.inf)
            np.add.at(missing, (classes[absent], group_ends.searchsorted(absent)), 1)
        earlier, known = totals.cumsum(1) - totals, totals - missing

        scores = np.empty(len(ends))
        seen = np.zeros((len(totals), 1), np.intp)
        for part in batches(len(ends), 2 * len(totals)):
            lengths = ends[part] - starts[part] + 1
            key = classes[starts[part.start] : ends[part.stop - 1] + 1] * np.intp(len(lengths))
            key += np.repeat(np.arange(len(lengths)), lengths)
            runs = np.bincount(key, minlength=len(totals) * len(lengths))
            # Running totals give the counts below every cut at once.
            seen = runs.reshape(len(totals), -1).cumsum(1) + seen[:, -1:]
            below = seen - earlier.take(group[part], 1)
            sides = [below, known.take(group[part], 1) - below]
            sides += [missing.take(group[part], 1)] if self.missing else []
            tables = np.array(sides, float).transpose(2, 0, 1)
            scores[part] = score_tables(tables, self.settings, self.missing)

        scores[last] = -np.inf
        if self.missing and self.settings.missing != "branch":
            # A cut just before the missing rows would part nothing, since they rejoin.
            scores[self.beside(batch, ends)[1] == np.inf] = -np.inf
        return Cuts(first, ends, scores)


def _run_ends(values: Array | None, classes: Array, group_ends: Array, missing: bool) -> Array:
    """The last position of each run of rows that no good threshold would divide."""
    new_class = np.append(classes[1:] != classes[:-1], True)
    new_class[group_ends] = True
    if values is None:
        return np.flatnonzero(new_class)
    new_value = np.append(values[1:] != values[:-1], True)
    if missing:
        new_class[:-1] |= values[1:] == np.inf
    new_value[group_ends] = True
    ends = np.flatnonzero(new_class)
    mixed = ends[~new_value[ends]]
    if not len(mixed):
        return ends
    # Where equal values differ in class, the cuts on both sides of them are candidates.
    value_ends = np.flatnonzero(new_value)
    beside = value_ends.searchsorted(mixed)
    new_class[value_ends[beside]] = new_class[value_ends[beside - 1]] = True
    return np.flatnonzero(new_class & new_value)


def _take_each(matrix: Array, positions: Array) -> Array:
    """As np.take_along_axis, but twice as fast on one long row."""
    if len(matrix) == 1:
        return matrix[0].take(positions)
    return matrix.take(positions + np.arange(len(matrix))[:, None] * matrix.shape[1])


def midpoint(lower: float, upper: float) -> float:
    """Halfway between two values, without float noise, so the threshold shown is the one used.

    >>> midpoint(0.1, 0.2)
    0.15
    """
    middle = float(f"{lower / 2 + upper / 2:.15g}")
    return middle if lower <= middle < upper else lower
