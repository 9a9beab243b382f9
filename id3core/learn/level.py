"""The open nodes at one depth of the tree, which are all worked on together."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from id3core.data.dataset import Array, Dataset
from id3core.learn.rules import TIE

BATCH = 1 << 16  # array cells per batch: few enough to stay in cache, enough to keep NumPy busy


@dataclass(frozen=True)
class Level:
    rows: Array  # the rows still in play, in file order
    classes: Array  # the class of each of those rows
    node: Array  # the node that each is at, numbered from 0 within the level
    counts: Array  # nodes × classes
    unused: Array  # nodes × attributes: False once a categorical one is used on the path

    @classmethod
    def root(cls, dataset: Dataset) -> Level:
        return cls(
            np.arange(len(dataset)),
            dataset.target.cells,
            np.zeros(len(dataset), np.intp),
            dataset.class_counts[None],
            np.ones((1, len(dataset.attributes)), bool),
        )

    def __len__(self) -> int:
        return len(self.counts)

    def only(self, wanted: Array) -> Level:
        """The level with just the wanted nodes and their rows."""
        if wanted.all():
            return self
        kept = np.flatnonzero(wanted.take(self.node))
        node = (wanted.cumsum() - 1).take(self.node.take(kept))
        rows, classes = self.rows.take(kept), self.classes.take(kept)
        return Level(rows, classes, node, self.counts[wanted], self.unused[wanted])

    def first_rows(self, group: Array, groups: int) -> Array:
        """The position in `rows` of each group's first row."""
        first = np.full(groups, len(self.rows))
        np.minimum.at(first, group, np.arange(len(self.rows)))
        return first


def batches(count: int, cells_each: int, cells: int = BATCH) -> Iterator[slice]:
    """Slices of `count` things, each holding about `cells` array cells."""
    size = max(1, cells // max(1, cells_each))
    return (slice(start, min(start + size, count)) for start in range(0, count, size))


def first_best(scores: Array, starts: Array) -> Array:
    """The position of the best score in each group, and of the first where several tie.

    >>> first_best(np.array([1, 3, 3, 2, 0]), starts=np.array([0, 3])).tolist()
    [1, 3]
    """
    best = np.maximum.reduceat(scores, starts)
    lengths = np.append(starts[1:], len(scores)) - starts
    tied = np.flatnonzero(scores >= np.repeat(best - TIE, lengths))
    return tied[tied.searchsorted(starts)]
