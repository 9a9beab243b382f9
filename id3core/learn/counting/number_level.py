"""A level whose target is a number. Its summaries are rows, sum and sum of squares.

The sums are of each value's deviation from the mean of its own node, found again at every level.
So values such as 1,000,000,001.5 lose no digits, and nor do deep nodes whose values are close.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from id3core.data.dataset import Array, Column
from id3core.learn.counting.level import Level, added_up
from id3core.learn.measures import ROWS, SQUARES, SUM, TINY


@dataclass(frozen=True)
class NumberLevel(Level):
    centres: Array  # by node: its mean
    deviations: Array  # by row: its target minus its node's mean

    has_codes = False

    @classmethod
    def root(cls, target: Column, weights: Array | None) -> NumberLevel:
        """
        >>> level = NumberLevel.root(Column("y", 1e9 + np.array([1.5, 2.5, 5.0])), None)
        >>> level.means.tolist(), level.counts.tolist()
        ([1000000003.0], [[3.0, 0.0, 6.5]])
        """
        rows = np.arange(len(target.cells))
        return _centred(rows, np.asarray(target.cells, float), weights, np.zeros_like(rows), 1)

    @property
    def sizes(self) -> Array:
        return self.counts[:, ROWS]

    @property
    def means(self) -> Array:
        return self.centres

    @property
    def variety(self) -> Array:
        has_other_values = np.zeros(len(self), np.intp)
        has_other_values[self.node[self.deviations != 0]] = 1
        return (self.sizes > 0) + has_other_values

    def summaries(self, key: Array, size: int) -> Array:
        return _summed(self.deviations, self.weights, key, size).T

    def tables(self, branch: Array, branches: int) -> Array:
        key = np.multiply(branch, len(self), dtype=np.intp)
        key += self.node
        sums = np.array([added_up(key, part, branches * len(self)) for part in self._parts])
        return (sums.reshape(len(sums), branches, -1) * self._units[:, None]).swapaxes(0, 1)

    # Splits are compared by sums of whole numbers of a tiny unit. Those are quick to add, and are
    # exact in any order. So two attributes that make the same branches get the same score.

    @cached_property
    def _units(self) -> Array:
        """As the summary's columns × nodes: a power of two, at which no sum overflows 64 bits."""
        rows, squares = self.sizes, self.counts[:, SQUARES]
        largest = np.array([rows, np.sqrt(rows * squares), squares])
        return np.ldexp(1.0, np.maximum(np.frexp(largest)[1] - 61, -1000))

    @cached_property
    def _parts(self) -> Array:
        """What each row adds to a summary in those units, as the summary's columns × rows."""
        parts = (1 / self._units).take(self.node, 1)
        parts[SUM:] *= self.deviations
        parts[SQUARES] *= self.deviations
        if self.weights is not None:
            parts *= self.weights
            parts[ROWS] = np.maximum(parts[ROWS], 1)  # however light a row is, it is there
        return np.rint(parts).astype(np.int64)

    @cached_property
    def _whole_totals(self) -> Array:
        return np.array([added_up(self.node, part, len(self)) for part in self._parts])

    @property
    def totals(self) -> Array:
        return self._whole_totals * self._units

    def regrouped(self, node: Array, nodes: int) -> NumberLevel:
        return _centred(self.rows, self.targets, self.weights, node, nodes)

    def take(self, positions: Array) -> NumberLevel:
        kept, deviations = super().take(positions), self.deviations.take(positions)
        return NumberLevel(**vars(kept), centres=self.centres, deviations=deviations)

    def _renumbered(self, wanted: Array, node: Array) -> NumberLevel:
        counts, centres = self.counts.T.compress(wanted, 1).T, self.centres[wanted]
        return replace(self, node=node, counts=counts, centres=centres)

    def standardised(self) -> tuple[NumberLevel, Array]:
        """Each node's standard deviation is its unit, so that the scale decides no tie."""
        unit = np.sqrt(self.counts[:, SQUARES] / np.maximum(self.sizes, TINY))
        unit[unit == 0] = 1
        counts = self.counts.T / [np.ones_like(unit), unit, unit * unit]
        deviations = self.deviations / unit.take(self.node)
        return replace(self, counts=counts.T, deviations=deviations), unit

    @property
    def tags(self) -> Array:
        return np.arange(len(self.rows))

    def tagged_targets(self, tags: Array) -> Array:
        return self.targets.take(tags)

    def group_summaries(self, tags: Array, group: Array, groups: int) -> Array:
        sums = np.array([added_up(group, part.take(tags), groups) for part in self._parts])
        return sums * np.tile(self._units, groups // len(self))

    def running_summaries(
        self, tags: Array, ends: Array, cuts: Array, group_ends: Array
    ) -> tuple[Array, float]:
        times, starts = len(group_ends) // len(self), group_ends[:-1] + 1
        running = self._parts.take(tags, 1)
        for column, total in zip(running, np.tile(self._whole_totals, times), strict=True):
            column[starts] -= total[:-1]  # so that each group starts from 0
        running.cumsum(1, out=running)
        below = np.tile(self._units, times).repeat(cuts, 1)
        below *= running if len(ends) == len(tags) else running.take(ends, 1)
        return below, 0 if self.weights is None else self.sizes.max() * 1e-15


def _summed(deviations: Array, weights: Array | None, key: Array, size: int) -> Array:
    """Rows, sum and sum of squares, for each key."""
    weighted = deviations if weights is None else deviations * weights
    parts = weights, weighted, weighted * deviations
    return np.array([added_up(key, part, size) for part in parts], float)


def _centred(
    rows: Array, targets: Array, weights: Array | None, node: Array, nodes: int
) -> NumberLevel:
    # Start from one of the node's own values. Differences from it are exact where the values are
    # close, and are all exactly 0 where the values are equal.
    own_value = np.zeros(nodes)
    own_value[node] = targets
    deviations = targets - own_value.take(node)
    total = np.bincount(node, deviations if weights is None else deviations * weights, nodes)
    to_mean = total / np.maximum(np.bincount(node, weights, nodes), TINY)
    deviations -= to_mean.take(node)
    counts = _summed(deviations, weights, node, nodes).T
    return NumberLevel(rows, targets, weights, node, counts, own_value + to_mean, deviations)
