"""A tree whose shape is given, by a student or by a pruner. The engine sends the rows down it."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

import numpy as np

from id3core.data.dataset import Array, Dataset
from id3core.learn.counting.examples import Examples
from id3core.learn.counting.growing_tree import GrowingTree
from id3core.learn.counting.level import ranges, starts_of
from id3core.learn.counting.routing import Splits
from id3core.learn.measures import majority
from id3core.learn.settings import Settings
from id3core.learn.split import NO_BRANCH, Split
from id3core.learn.tree import Reason, Tree


@dataclass(eq=False, repr=False)
class GivenNode:
    split: Split | None = None
    label: int | None = None  # a class, or NO_CLASS; None leaves it to the rules
    children: dict[int, GivenNode] = field(default_factory=dict)  # by branch; some may be lacking


def build(dataset: Dataset, settings: Settings, root: GivenNode) -> Tree:
    """The given splits and leaves, with the table's counts at every node."""
    nodes, parent, branch = [root], [-1], [-1]
    for number, node in enumerate(nodes):  # breadth first, as children join the end of the list
        nodes += node.children.values()
        parent += [number] * len(node.children)
        branch += node.children
    has_split = np.array([bool(node.split and node.children) for node in nodes])
    distinct = [node.split for node in nodes if node.split and node.children]
    splits = Splits(distinct, np.where(has_split, has_split.cumsum() - 1, -1))
    reason = np.where(has_split, Reason.PICKED_SPLIT, Reason.PICKED_LEAF)
    tree = Shape(splits, np.array(parent), np.array(branch), reason).filled(dataset, settings)
    for number, origin in enumerate(tree.origin.tolist()):
        if (label := nodes[origin].label) is not None:
            tree.label[number] = label
    return replace(tree, grown_node=None)


class Shape:
    """A tree's splits without its rows, in a form that a pruner can change."""

    def __init__(self, splits: Splits, parent: Array, branch: Array, reason: Array) -> None:
        self.splits = Splits(splits.distinct, splits.number.copy(), splits.placed.copy())
        self.reason = reason.copy()
        self.width = splits.each("branches") + 1  # with "?"; 0 at a leaf
        self.first = starts_of(self.width)
        self.child = np.full(self.width.sum(), NO_BRANCH)  # child[first[node] + branch]
        self.child[self.first[parent[1:]] + branch[1:]] = np.arange(1, len(parent))
        self.raised = np.zeros(len(parent), bool)  # where a child has taken the node's place

    @classmethod
    def of(cls, tree: Tree) -> Shape:
        return cls(tree.splits, tree.parent, tree.branch, tree.reason)

    def is_split(self, nodes: Array) -> Array:
        return self.splits.number[nodes] >= 0

    def branches(self, nodes: Array) -> Array:
        """Whether each branch of these splits, end to end, has a child."""
        return self.child[ranges(self.first[nodes], self.width[nodes])] >= 0

    def cut(self, nodes: Array) -> None:
        self.splits.number[nodes], self.reason[nodes] = -1, Reason.PRUNED

    def lift(self, nodes: Array, children: Array) -> None:
        """Each node takes over the split, and so the subtree, of one of its children."""
        for values in (self.splits.number, self.splits.placed, self.reason, self.width, self.first):
            values[nodes] = values[children]
        self.raised[nodes] = True

    def instead_of(self, tree: Tree) -> Tree:
        """The tree that this shape was taken from, with the changes made since.

        A raised subtree gets new rows, so its nodes take their new majorities. The others keep
        their classes, which need not be majorities in a given tree.
        """
        changed = self.filled(tree.dataset, tree.settings)
        has_rows = changed.counts.any(1)
        voted = np.where(has_rows, majority(changed.counts, tree.class_preference), changed.label)
        has_new_rows = changed.at_or_below(self.raised[changed.origin])
        label = np.where(has_new_rows, voted, tree.label[changed.origin])
        return replace(changed, label=label, grown_node=tree.origin[changed.origin])

    def filled(self, dataset: Dataset, settings: Settings) -> Tree:
        """Its `origin` has each node's number in this shape."""
        tree = GrowingTree(dataset, settings, Examples(dataset.attributes, len(dataset)))
        levels = [np.array([0])]
        while True:
            nodes, present = levels[-1], tree.variety
            was = self.reason[nodes]
            mixed = np.where(np.isin(was, (Reason.PURE, Reason.EMPTY)), Reason.PRUNED, was)
            leaf = np.select([present == 0, present == 1], [Reason.EMPTY, Reason.PURE], mixed)
            tree.decide(np.where(self.is_split(nodes), was, leaf))
            if not len(nodes := nodes[tree.open]):
                return replace(tree.finished(), grown_node=np.concatenate(levels))
            splits = self.splits.take(nodes)
            children = tree.children(splits, self.branches(nodes))
            tree.split(splits, children)
            levels.append(self.child[self.first[nodes[children.parent]] + children.branch])
