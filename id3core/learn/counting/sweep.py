"""A short cut to each number's best threshold, where the score is plain information gain.

Sweep a threshold down from the highest value, so that rows cross it one at a time. Entropy times
rows is n log n - Σ c log c, and a crossing row changes just two terms on each side: n, and its own
class's c. So the k-th row of a class changes the gain by the same step whatever the attribute,
and a running sum of steps gives every threshold's gain with no count table, for any number of
classes. Where an attribute has few values, `few_values.py` spares even the sort. `thresholds.py`
is the general way, and a test holds them all equal.

For example, four rows have the values 1, 2, 3, 4 and the classes a, a, b, b. If k of a group of m
rows are above the threshold, the group's two terms have changed by

>>> from math import log2
>>> def change(k, m):
...     return sum(part * log2(part) for part in (k, m - k) if part) - m * log2(m)

Gain times rows is the change of each class's terms, minus the change of the terms of all the rows.
The rows cross from the top: b, then b, then a.

>>> for threshold, a, b in [(3.5, 0, 1), (2.5, 0, 2), (1.5, 1, 2)]:
...     gain = (change(a, 2) + change(b, 2) - change(a + b, 4)) / 4
...     print(threshold, round(gain, 3))
3.5 0.311
2.5 1.0
1.5 0.311

A step is the difference that one more row makes to `change`. `_Steps` has one table of them for the
classes (`of_class`) and one for all the rows (`of_size`), and `Sweep` adds them up.

>>> classes, counts = np.array([0, 0, 1, 1]), np.array([[2, 2]])
>>> root = Level(np.arange(4), classes, None, np.zeros(4, int), counts)
>>> (best,) = Sweep(np.array([[1.0, 2.0, 3.0, 4.0]])).best(root)
>>> best.lower.item(), best.upper.item(), best.gain.round(9).item()
(2.0, 3.0, 1.0)
"""

from collections.abc import Callable, Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np

from id3core.data.dataset import Array
from id3core.learn.counting import few_values
from id3core.learn.counting.level import Level, batches, ranges, starts_of
from id3core.learn.counting.ranks import Ranks, changes, key_type
from id3core.learn.measures import TIE, n_log_n

SPARSE = 0.25  # with fewer cells than this above their column's lowest value, visit only those
LEAST_COUNTED = 10_000  # cells; for fewer, a second way costs more in calls than it saves


class Best(NamedTuple):
    """For each attribute and node that has a threshold: the best one's gain and neighbours."""

    place: Array
    node: Array
    gain: Array
    lower: Array
    upper: Array


class _Steps:
    """What each crossing adds to the gain, in whole units so that long sums stay exact."""

    def __init__(self, level: Level, terms: Array) -> None:
        self.sizes, by_class = level.counts.sum(1), level.counts.T.ravel()
        self.unit = (terms.take(self.sizes) + 1) / 2**58 / self.sizes  # one unit of gain, by node
        scale = 1 / (self.unit * self.sizes)
        self.node_starts, self.class_starts = starts_of(self.sizes), starts_of(by_class)
        # One table for the rows of each class at each node, and one for all the rows at each node.
        totals = np.concatenate([by_class, self.sizes])
        crossed = ranges(np.ones_like(totals), totals)
        total = totals.repeat(totals)
        scales = np.tile(scale, level.counts.shape[1] + 1).repeat(totals)
        sums = terms.take(crossed) + terms.take(total - crossed) - terms.take(total)
        steps = (sums * scales).astype(np.int64)
        steps[1:] -= steps[:-1].copy()
        self.of_class, self.of_size = steps[: len(level.rows)], -steps[len(level.rows) :]
        self.tolerance = (TIE / self.unit).astype(np.int64)


class Sweep:
    def __init__(self, numbers: Array) -> None:
        """`numbers` is attributes × rows, with none missing."""
        self.rows, self.lowest = numbers.shape[1], numbers.min(1)
        self.terms = n_log_n(np.arange(self.rows + 1.0))
        above = numbers > self.lowest[:, None]
        self.sparse = np.count_nonzero(above) < SPARSE * above.size
        if self.sparse:
            cells = np.flatnonzero(above)
            self.place, self.row = np.divmod(cells, self.rows)
            self.values, ranks = np.unique(numbers.take(cells), return_inverse=True)
            self.top = len(self.values)
            self.from_top = self.top - 1 - ranks
        else:
            self.ranks = Ranks(numbers)
            self.top, values = self.ranks.missing, np.diff(self.ranks.offsets)
            self.order = np.argsort(values, kind="stable")  # those with the fewest values first
            self.widths, self.lines = values[self.order], self.ranks.ranks[self.order]

    def best(self, level: Level) -> Iterator[Best]:
        bits = (level.counts.shape[1] - 1).bit_length(), self.top.bit_length()
        if self.sparse:
            yield from self._some_cells(level, _Steps(level, self.terms), *bits)
            return
        few = int(self.widths.searchsorted(few_values.most_values(level), "right"))
        if few * len(level.rows) < LEAST_COUNTED:
            few = 0
        cuts = few_values.best_cuts(self.lines[:few], max(self.widths[few - 1], 2), level)
        for line, node, gain, lower, upper in chain(cuts, self._all_cells(level, few, *bits)):
            place, value = self.order.take(line), self.ranks.value
            yield Best(place, node, gain, value(place, lower), value(place, upper))

    def _all_cells(
        self, level: Level, first: int, class_bits: int, rank_bits: int
    ) -> Iterator[tuple[Array, ...]]:
        """As `few_values.best_cuts`, for the lines from `first` on."""
        if not len(lines := self.lines[first:]):
            return
        steps = _Steps(level, self.terms)
        nodes, size = len(level), len(level.rows)
        packed = key_type(class_bits + rank_bits + (nodes - 1).bit_length())
        last_rank = 2**rank_bits - 1  # flipping a rank's bits puts the highest first
        node_and_rank = level.node << rank_bits | last_rank
        node_and_class = (node_and_rank << class_bits | level.targets).astype(packed)
        node_at = np.arange(nodes).repeat(steps.sizes)  # by position, once the rows are sorted
        for batch in batches(len(lines), size):
            keys: Array = lines[batch].take(level.rows, 1).astype(packed, copy=False)
            keys <<= class_bits
            keys ^= node_and_class
            keys.sort()
            gains = np.empty(keys.shape, np.int64)
            by_class = _by_class(keys, class_bits)
            gains.ravel()[by_class.ravel()] = np.tile(steps.of_class, len(keys))
            gains += steps.of_size
            gains.cumsum(1, out=gains)  # each node's steps add up to 0, so none needs a fresh start

            keys >>= class_bits
            starts = (np.arange(len(keys))[:, None] * size + steps.node_starts).ravel()
            place, node = np.divmod(np.arange(len(starts)), nodes)
            keys, ends = keys.ravel(), starts + steps.sizes.take(node) - 1
            cuts = changes(keys, ends)
            cuts[ends] = False
            group, at, gain = _highest(
                gains.ravel(),
                cuts,
                starts,
                ends,
                steps.tolerance.take(node),
                lambda by_group: by_group.reshape(-1, nodes).take(node_at, 1).ravel(),
            )
            line, node = first + batch.start + place[group], node[group]
            upper, lower = (~keys.take(each) & last_rank for each in (at, at + 1))
            yield line, node, gain * steps.unit[node], lower, upper

    def _some_cells(
        self, level: Level, steps: _Steps, class_bits: int, rank_bits: int
    ) -> Iterator[Best]:
        """The sweep stops above the lowest value, which most rows have."""
        node_bits, low_bits = (len(level) - 1).bit_length(), rank_bits + class_bits
        node_and_class = np.full(self.rows, -1)
        node_and_class[level.rows] = level.node << low_bits | level.targets
        keys: Array = node_and_class.take(self.row)
        if len(kept := np.flatnonzero(keys >= 0)) < len(keys):  # rows at leaves never come back
            self.place, self.row, self.from_top, keys = (
                each.take(kept) for each in (self.place, self.row, self.from_top, keys)
            )
        if not len(keys):
            return
        keys |= self.place << (node_bits + low_bits) | self.from_top << class_bits
        keys = keys.astype(key_type(len(self.lowest).bit_length() + node_bits + low_bits))
        keys.sort()

        classes, groups = (keys & 2**class_bits - 1).astype(np.intp), keys >> low_bits
        by_class = _by_class(keys[None], class_bits)[0]
        starts, lengths = _runs(groups)
        place, node = np.divmod(groups.take(starts).astype(np.intp), 2**node_bits)
        gains = steps.of_size.take(ranges(steps.node_starts.take(node), lengths))
        classes, groups = classes.take(by_class), groups.take(by_class)
        firsts, counts = _runs(groups, classes)
        table = classes.take(firsts) * len(level) + (groups.take(firsts) & 2**node_bits - 1).astype(
            np.intp
        )
        gains[by_class] += steps.of_class.take(ranges(steps.class_starts.take(table), counts))
        gains[starts[1:]] -= np.add.reduceat(gains, starts)[:-1]  # each group starts from 0
        gains.cumsum(out=gains)

        keys >>= class_bits
        cuts, ends = np.append(keys[1:] != keys[:-1], True), starts + lengths - 1
        cuts[ends] = lengths < steps.sizes.take(node)
        group, at, gain = _highest(
            gains, cuts, starts, ends, steps.tolerance.take(node), lambda each: each.repeat(lengths)
        )
        place, node = place[group], node[group]
        upper, lower = (
            self.values.take(
                self.top - 1 - (keys.take(each, mode="clip") & 2**rank_bits - 1).astype(np.intp)
            )
            for each in (at, at + 1)
        )
        lower = np.where(at == ends[group], self.lowest[place], lower)
        yield Best(place, node, gain * steps.unit[node], lower, upper)


def _by_class(keys: Array, class_bits: int) -> Array:
    """Each line's positions in the flat array, sorted by class and otherwise in order."""
    bits = (keys.size - 1).bit_length()
    packed: Array = (keys & 2**class_bits - 1).astype(key_type(bits + class_bits), copy=False)
    packed <<= bits
    packed |= np.arange(keys.size, dtype=packed.dtype).reshape(keys.shape)
    packed.sort()
    packed &= 2**bits - 1
    return packed.astype(np.intp)


def _runs(first: Array, second: Array | None = None) -> tuple[Array, Array]:
    """The starts and lengths of the runs over which neither changes."""
    changed = first[1:] != first[:-1]
    if second is not None:
        changed |= second[1:] != second[:-1]
    starts = np.append(0, np.flatnonzero(changed) + 1)
    return starts, np.diff(starts, append=len(first))


def _highest(
    gains: Array,
    cuts: Array,
    starts: Array,
    ends: Array,
    tolerance: Array,
    spread: Callable[[Array], Array],
) -> tuple[Array, Array, Array]:
    """The groups that have a cut, and each one's best cut and gain. The last of a tie is lowest.

    `spread` gives every position its group's value.
    """
    lift = 2**60  # so that even a gain of 0 beats no cut at all
    gains += lift
    gains *= cuts
    top = np.maximum.reduceat(gains, starts)
    tied = np.flatnonzero(gains >= spread(np.maximum(top - tolerance, 1)))
    group = np.flatnonzero(top)
    at = tied.take(tied.searchsorted(ends.take(group), "right") - 1)
    return group, at, gains.take(at) - lift
