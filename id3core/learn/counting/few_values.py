"""Each number's best threshold by plain gain, where it has few values and the nodes are big.

Ratings, counts and pixels are like that. Counting each value's classes then spares the sorting.
"""

from collections.abc import Iterator

import numpy as np

from id3core.data.dataset import Array
from id3core.learn.counting.level import BATCH, Level, batches
from id3core.learn.measures import TIE, first_of, total_entropy

MOST_VALUES = 256


def most_values(level: Level) -> int:
    """Up to here, an attribute's tables have fewer cells than the level has rows."""
    return min(len(level.rows) // level.counts.size, MOST_VALUES)


def best_cuts(ranks: Array, values: int, level: Level) -> Iterator[tuple[Array, ...]]:
    """For each attribute and node that has a cut: those two, its gain, and the ranks beside it."""
    nodes, classes = level.counts.shape
    in_order = np.arange(values)
    for batch in batches(len(ranks), len(level.rows), 4 * BATCH):
        groups = (batch.stop - batch.start) * nodes  # each is one attribute at one node
        key = ranks[batch].take(level.rows, 1)
        key *= classes * groups
        key += (level.targets * np.intp(groups) + level.node).astype(key.dtype)
        key += np.arange(0, groups, nodes, dtype=key.dtype)[:, None]
        counts = level.count(key, values * classes * groups)
        below = counts.reshape(values, classes, groups).transpose(0, 2, 1)
        present = below.sum(-1) > 0
        for value in range(1, values):  # cumsum is slow across lines
            below[value] += below[value - 1]

        whole, below, rows = below[-1], below[:-1], below[-1].sum(-1)
        gains = (total_entropy(whole) - total_entropy(below) - total_entropy(whole - below)) / rows
        gains[~present[:-1] | (below.sum(-1) == rows)] = -1  # no cut
        top = gains.max(0)
        lower = first_of(gains >= top - TIE, in_order[:-1])
        upper = first_of(present & (in_order[:, None] > lower), in_order)
        group = np.flatnonzero(top > -1)
        yield batch.start + group // nodes, group % nodes, top[group], lower[group], upper[group]
