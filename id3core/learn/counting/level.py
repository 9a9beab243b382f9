"""The nodes at one depth of the tree, which are all worked on together."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from id3core.data.dataset import Array, Dataset

BATCH = 1 << 16  # array cells per batch: few enough to stay in cache, enough to keep NumPy busy


@dataclass(frozen=True)
class Level:
    rows: Array  # the rows in play, in file order; one that was shared out comes once per piece
    classes: Array  # the class of each
    weights: Array | None  # how much each counts, or None if all count once
    node: Array  # the node that each is at, numbered from 0 within the level
    counts: Array  # nodes × classes, stored a class at a time, so that sums over classes are quick

    @classmethod
    def root(cls, dataset: Dataset) -> Level:
        rows, classes = np.arange(len(dataset)), dataset.target.cells
        return cls(rows, classes, dataset.weights, np.zeros_like(rows), dataset.class_counts[None])

    def __len__(self) -> int:
        return len(self.counts)

    def count(self, key: Array, size: int) -> Array:
        """How many rows have each key."""
        counts = np.zeros(size, np.intp if self.weights is None else float)
        np.add.at(counts, key, 1 if self.weights is None else self.weights)  # quicker than bincount
        return counts

    def take(self, positions: Array) -> Level:
        weights = None if self.weights is None else self.weights.take(positions)
        rows, classes, node = (
            each.take(positions) for each in (self.rows, self.classes, self.node)
        )
        return Level(rows, classes, weights, node, self.counts)

    def only(self, wanted: Array) -> Level:
        """The level with just the wanted nodes and their rows."""
        if wanted.all():
            return self
        kept = self.take(wanted.take(self.node).nonzero()[0])
        node, counts = (wanted.cumsum() - 1).take(kept.node), self.counts.T.compress(wanted, 1).T
        return Level(kept.rows, kept.classes, kept.weights, node, counts)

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
        classes = local.take(np.multiply(self.classes, len(self), dtype=np.intp) + self.node)
        return Level(self.rows, classes, self.weights, self.node, counts.T)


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
