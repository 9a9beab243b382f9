"""Cut back a grown tree from the leaves up, and keep the numbers behind each decision."""

from dataclasses import dataclass, replace

import numpy as np

from id3core.data.dataset import Array, Dataset
from id3core.learn.tree import Tree


@dataclass(frozen=True, eq=False)
class Pruning:
    """Arrays are by node of the grown tree."""

    grown: Tree
    tested: Array  # the nodes that were judged, deepest first
    cut: Array  # True where the split became a leaf
    # Reduced-error: the validation rows that reach each node, and the mistakes made on them.
    reaching: Array
    errors_as_leaf: Array
    errors_as_subtree: Array
    # Chi-square: the statistic of each split, its degrees of freedom and its p-value.
    statistic: Array
    freedom: Array
    p_value: Array

    def apply(self) -> Tree:
        return replace(self.grown.cut(np.flatnonzero(self.cut)), pruning=self)


def reduced_error(tree: Tree, validation: Dataset) -> Pruning:
    """Cut a split where a leaf would make no more mistakes on rows that the tree never saw."""
    stopping = np.zeros_like(tree.counts)
    np.add.at(stopping, (tree.route(validation.attributes), validation.target.cells), 1)
    reaching = tree.subtree_sums(stopping)
    as_leaf = _mistakes(reaching, tree.label)
    as_subtree = _mistakes(stopping, tree.label)  # so far, just on the rows that go no further
    split = tree.attribute >= 0
    for layer in reversed(list(tree.layers())):
        # A child has been judged already, so it passes up the better of its two counts.
        np.add.at(as_subtree, tree.parent[layer], np.minimum(as_leaf[layer], as_subtree[layer]))
    cut, none = split & (as_leaf <= as_subtree), np.empty(0)
    tested = _deepest_first(tree, split)
    return Pruning(tree, tested, cut, reaching, as_leaf, as_subtree, none, none, none)


def _mistakes(counts: Array, label: Array) -> Array:
    return counts.sum(1) - np.where(label >= 0, counts[np.arange(len(counts)), label], 0)


def expected_counts(table: Array, totals: Array) -> Array:
    """The counts that branches of these sizes would have if the attribute told us nothing."""
    return table.sum(-1, keepdims=True) * totals / totals.sum(-1, keepdims=True)


def chi_square(tree: Tree, significance: float) -> Pruning:
    """Cut a split whose children are all leaves if chance could well explain its count table."""
    from scipy.special import chdtrc  # slow to import, and needed only here

    observed, parent = tree.counts[1:], tree.parent[1:]
    expected = expected_counts(observed, tree.counts[parent])
    terms = (observed - expected) ** 2 / np.where(expected > 0, expected, 1)
    statistic = np.bincount(parent, terms.sum(1), len(tree))
    # Empty branches and absent classes cannot vary, so they add no freedom.
    branches = np.bincount(parent, observed.any(1), len(tree)).astype(int)
    freedom = np.maximum(branches - 1, 0) * ((tree.counts > 0).sum(1) - 1)
    p_value = np.where(freedom > 0, chdtrc(np.maximum(freedom, 1), statistic), 1.0)

    split = tree.attribute >= 0
    significant = split & (p_value < significance)
    kept_below = tree.subtree_sums(significant) - significant
    tested, none = split & (kept_below == 0), np.empty(0)
    order, cut = _deepest_first(tree, tested), tested & ~significant
    return Pruning(tree, order, cut, none, none, none, statistic, freedom, p_value)


def _deepest_first(tree: Tree, wanted: Array) -> Array:
    nodes = np.flatnonzero(wanted)
    return nodes[np.argsort(-tree.depth[nodes], kind="stable")]
