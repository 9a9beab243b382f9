"""Attribute importance: each attribute's share of the impurity that a tree's splits remove."""

from collections.abc import Sequence

import numpy as np

from id3core.data.dataset import Array
from id3core.learn.tree import Tree

NOISE = 1e-12  # a share of a node's own impurity


def decreases(tree: Tree) -> Array:
    """For each node, its rows × its impurity, less the same for its branches. 0 at a leaf."""
    total = tree.settings.measure.total
    before = total(tree.counts)
    in_branches = np.bincount(tree.parent[1:], before[1:], len(tree))
    removed = before - in_branches - total(tree.ending)
    return np.where(np.abs(removed) > before * NOISE, removed, 0.0)


def decreases_by_attribute(tree: Tree) -> Array:
    splits = tree.split_nodes
    return np.bincount(
        tree.attribute[splits], decreases(tree)[splits], len(tree.dataset.attributes)
    )


def importances(tree: Tree) -> Array:
    """One for each attribute of the tree. They add up to 1, or are 0 if nothing is removed."""
    removed = decreases_by_attribute(tree)
    return removed / removed.sum() if removed.sum() > 0 else np.zeros(len(removed))


def column_importances(tree: Tree, names: Sequence[str]) -> Array:
    """The same for these columns of the table. A column's one-hot attributes are added up."""
    shares = dict.fromkeys(names, 0.0)
    for attribute, share in zip(tree.dataset.attributes, importances(tree), strict=True):
        shares[attribute.name_in_file] += share
    return np.array([shares[name] for name in names])
