"""The nodes at one depth of the tree, which are all worked on together.

A *summary* is what is known of some rows' targets. For classes it is a count of each class.
`number_level.py` has the same methods for a target that is a number.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np

from id3core.data.dataset import Array, Column

BATCH = 1 << 16  # array cells per batch: few enough to stay in cache, enough to keep NumPy busy


@dataclass(frozen=True)
class Level:
    rows: Array  # the rows in play, in file order; one that was shared out comes once per piece
    targets: Array  # the class of each, or its number
    weights: Array | None  # how much each counts, or None if all count once
    node: Array  # the node that each is at, numbered from 0 within the level
    counts: Array  # each node's summary; stored a column at a time, so that sums across are quick

    has_codes: ClassVar[bool] = True  # its targets are small whole numbers

    @classmethod
    def root(cls, target: Column, weights: Array | None) -> Level:
        rows = np.arange(len(target.cells))
        counts = np.bincount(target.cells, weights, len(target.domain))
        return cls(rows, target.cells, weights, np.zeros_like(rows), counts[None])

    def __len__(self) -> int:
        return len(self.counts)

    @property
    def sizes(self) -> Array:
        """Each node's rows, counted by their weights."""
        return self.counts.sum(1)

    @property
    def means(self) -> Array:
        """Each node's mean. Classes have none."""
        return np.empty(0)

    @property
    def variety(self) -> Array:
        """For each node: 0 if it has no rows, 1 if they all have one target, and otherwise more."""
        return (self.counts > 0).sum(1)

    def count(self, key: Array, size: int) -> Array:
        """How many rows have each key. There may be several lines of keys, each for all rows."""
        weights = None if self.weights is None else np.asarray(self.weights, float)
        return added_up(key, weights, size)

    def summaries(self, key: Array, size: int) -> Array:
        """The summary of the rows that have each key."""
        classes = self.counts.shape[1]
        class_and_key = np.multiply(self.targets, size, dtype=np.intp)
        class_and_key += key
        return self.count(class_and_key, classes * size).reshape(classes, size).T

    def tables(self, branch: Array, branches: int) -> Array:
        """Every node's summary of each branch, as branches × the summary's columns × nodes."""
        # Number every (branch, class, node), and one pass over the rows counts them all.
        key = np.multiply(branch, self.counts.size, dtype=np.intp)
        key += self._class_and_node
        return self.count(key, branches * self.counts.size).reshape(branches, -1, len(self))

    @cached_property
    def _class_and_node(self) -> Array:
        return self.targets.astype(np.intp) * len(self) + self.node

    def regrouped(self, node: Array, nodes: int) -> Level:
        """The same rows, at other nodes."""
        return Level(self.rows, self.targets, self.weights, node, self.summaries(node, nodes))

    def take(self, positions: Array) -> Level:
        weights = None if self.weights is None else self.weights.take(positions)
        rows, targets = self.rows.take(positions), self.targets.take(positions)
        return Level(rows, targets, weights, self.node.take(positions), self.counts)

    def only(self, wanted: Array) -> Level:
        """The level with just the wanted nodes and their rows."""
        if wanted.all():
            return self
        kept = self.take(wanted.take(self.node).nonzero()[0])
        return kept._renumbered(wanted, (wanted.cumsum() - 1).take(kept.node))

    def within(self, nodes: slice) -> Level:
        """The same for a run of nodes."""
        if nodes == slice(0, len(self)):
            return self
        wanted = np.zeros(len(self), bool)
        wanted[nodes] = True
        return self.only(wanted)

    def _renumbered(self, wanted: Array, node: Array) -> Level:
        counts = self.counts.T.compress(wanted, 1).T
        return Level(self.rows, self.targets, self.weights, node, counts)

    def first_rows(self, group: Array, groups: int) -> Array:
        """The position in `rows` of each group's first row."""
        first = np.full(groups, len(self.rows))
        np.minimum.at(first, group, np.arange(len(self.rows)))
        return first

    def with_local_classes(self) -> Level:
        """Number the classes afresh in each node. Deep nodes hold few, so their tables shrink."""
        if self.counts.shape[1] <= 4:
            return self
        local = (self.counts.T > 0).cumsum(0, np.int32) - 1
        counts = np.zeros((local.max() + 1, len(self)), self.counts.dtype)
        present, node = np.nonzero(self.counts.T)
        counts[local[present, node], node] = self.counts[node, present]
        classes = local.take(self._class_and_node)
        return Level(self.rows, classes, self.weights, self.node, counts.T)

    def standardised(self) -> tuple[Level, Array | None]:
        """The level as it is scored, and each node's unit, if its summaries have one."""
        return self.with_local_classes(), None

    # To find thresholds, the rows are sorted. Each takes along a tag, in place of its target.

    @property
    def tags(self) -> Array:
        """A row's class says all that is needed, unless it has a weight. Then its position does."""
        return self.targets if self.weights is None else np.arange(len(self.rows))

    def tagged_targets(self, tags: Array) -> Array:
        return tags if self.weights is None else self.targets.take(tags)

    @property
    def totals(self) -> Array:
        """The summary's columns × nodes, as the two methods below would add them up."""
        return self.counts.T

    def group_summaries(self, tags: Array, group: Array, groups: int) -> Array:
        """The summary's columns × groups, of the rows that have these tags.

        The groups are the level's nodes, in order, once or several times over.
        """
        return self._counted(tags, group, groups)

    def _counted(self, tags: Array, key: Array, size: int) -> Array:
        classes = self.counts.shape[1]
        weights = None if self.weights is None else self.weights.take(tags)
        class_and_key = np.multiply(self.tagged_targets(tags), size, dtype=np.intp)
        class_and_key += key
        return np.bincount(class_and_key, weights, classes * size).reshape(classes, size)

    def running_summaries(
        self, tags: Array, ends: Array, cuts: Array, group_ends: Array
    ) -> tuple[Array, float]:
        """The summaries of the sorted rows, from the start of a group up to each of `ends`.

        `cuts` is how many ends each group has. Also returns the float noise in a total of weights.
        """
        whole = np.tile(self.counts.T, len(group_ends) // len(self))
        earlier = whole.cumsum(1) - whole
        # Count the classes between one end and the next; running totals give the counts below.
        stretch = np.arange(len(ends)).repeat(np.diff(ends, prepend=-1))
        below = self._counted(tags, stretch, len(ends)).cumsum(1)
        noise = 0 if self.weights is None else below[:, -1].max() * 1e-15
        below -= earlier.astype(below.dtype, copy=False).repeat(cuts, 1)
        return below, noise


def added_up(key: Array, amounts: Array | None, size: int) -> Array:
    """For each key, the sum of the rows' amounts, or else the number of rows.

    >>> added_up(np.array([[0, 1], [1, 1]]), np.array([0.5, 2]), size=3).tolist()
    [0.5, 4.5, 0.0]
    """
    sums = np.zeros(size, np.intp if amounts is None else amounts.dtype)
    if amounts is not None and key.ndim > 1:
        amounts = np.tile(amounts, len(key))
    np.add.at(sums, key.ravel(), 1 if amounts is None else amounts)  # quicker than bincount
    return sums


def batches(count: int, cells_each: int, cells: int = BATCH) -> Iterator[slice]:
    """Slices of `count` things, each holding about `cells` array cells."""
    size = max(1, cells // max(1, cells_each))
    return (slice(start, min(start + size, count)) for start in range(0, count, size))


def starts_of(lengths: Array) -> Array:
    """Where each run starts, when runs of these lengths are laid end to end."""
    return lengths.cumsum() - lengths


def ranges(starts: Array, lengths: Array) -> Array:
    """Several ranges, end to end.

    >>> ranges(np.array([5, 0]), lengths=np.array([2, 3])).tolist()
    [5, 6, 0, 1, 2]
    """
    return (starts - starts_of(lengths)).repeat(lengths) + np.arange(lengths.sum())
