"""Find the best way to part an attribute's values into two subsets, as CART does."""

from functools import cache

import numpy as np

from id3core.data.dataset import Array
from id3core.learn.counting.level import batches
from id3core.learn.selection import NO_CANDIDATE, Selection
from id3core.learn.target import MOST_VALUES, Grouping


@cache
def _every_way(values: int) -> Array:
    """Ways × values: True for the subset that holds the first value."""
    return (np.arange(1, 2**values - 1, 2)[:, None] >> np.arange(values)) & 1 == 1


class Ways:
    """The ways that are tried, for some tables that each have rows for all of their values.

    With too many values, they are put in order of a class's share or of their means, and cut at
    each place. Breiman showed that with two classes, or squared error, the best is one of those.
    """

    def __init__(self, known: Array, grouping: Grouping) -> None:
        self.values, self.order = known.shape[1], None
        if self.values <= grouping.most_values:
            first = _every_way(self.values) @ known
        else:
            self.order = np.argsort(grouping.keys(known), kind="stable")
            in_order = known[np.arange(len(known))[:, None, None], self.order]
            first = in_order.cumsum(2)[:, :, :-1]
            # The first branch is the one with the first value.
            has_first = (self.order == 0).cumsum(2)[:, :, :-1, None] > 0
            first = np.where(has_first, first, known.sum(1)[:, None, None] - first)
            first = first.reshape(len(known), -1, known.shape[2])
        self.tables = np.stack([first, known.sum(1, keepdims=True) - first], 2)

    def first_subset(self, way: Array) -> Array:
        """Tables × values: which values one way of each table sends down the first branch."""
        if self.order is None:
            return _every_way(self.values)[way]
        which, cut = np.divmod(way, self.values - 1)
        early = np.argsort(self.order[np.arange(len(self.order)), which]) <= cut[:, None]
        return early == early[:, :1]


def best_subsets(
    known: Array, absent: Array | None, selection: Selection
) -> tuple[Array, Array, Array]:
    """For each table: its best two-branch table, whether it has one, and its first subset.

    The subset is flagged over the values that have rows, in their order.
    """
    present, grouping = selection.target.rows(known) > 0, selection.grouping
    values, classes = present.sum(-1), known.shape[-1]
    best, first_subset = np.zeros((*values.shape, 2, classes)), np.zeros_like(present)
    possible = np.zeros(values.shape, bool)
    for count in np.unique(values[values > 1]).tolist():
        alike = np.argwhere(values == count)
        each = 2**count if count <= grouping.most_values else count * MOST_VALUES
        for batch in batches(len(alike), each * classes):
            at = tuple(alike[batch].T)
            ways = Ways(known[at][present[at]].reshape(-1, count, classes), grouping)
            lacking = (
                None if absent is None else absent[at][:, None].repeat(ways.tables.shape[1], 1)
            )
            rank = selection.rank(ways.tables, lacking, numeric=False)
            top = rank.max(1, keepdims=True)
            way = (rank >= top - selection.tolerance).argmax(1)
            best[at], possible[at] = ways.tables[np.arange(len(way)), way], top[:, 0] > NO_CANDIDATE
            first_subset[..., :count][at] = ways.first_subset(way)
    return best, possible, first_subset
