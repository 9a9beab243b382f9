"""A finished tree, as flat arrays with one entry per node."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from id3core.data.dataset import MISSING_TEXT, Array, Column, Dataset, number_text
from id3core.data.encode import aligned
from id3core.learn.examples import Examples, arity
from id3core.learn.settings import Settings

if TYPE_CHECKING:
    from id3core.learn.prune import Pruning

Path = tuple[tuple[str, str], ...]  # (attribute, branch name) pairs from the root down
NO_CLASS = -1


class Reason(IntEnum):
    """Why a node is what it is. All but the first two are leaves."""

    SPLIT = 0
    PICKED_SPLIT = 1
    PURE = 2
    EMPTY = 3
    NO_ATTRIBUTES = 4
    MAX_DEPTH = 5
    FEW_ROWS = 6
    ZERO_GAIN = 7
    LOW_GAIN = 8
    COLLAPSED = 9
    PICKED_LEAF = 10
    PRUNED = 11


def branch_name(column: Column, branch: int, threshold: float) -> str:
    """A value, "<= 26", "> 26", or "?" for the branch of missing values."""
    if branch == arity(column):
        return MISSING_TEXT
    if column.numeric:
        return f"{'>' if branch else '<='} {number_text(threshold)}"
    return column.domain[branch]


def branch_label(column: Column, name: str) -> str:
    """A branch name as it is typeset."""
    return name.replace("<=", "≤") if column.numeric else name


def condition(column: Column, name: str) -> str:
    """Such as "Outlook = Sunny" or "degrees ≤ 26"."""
    if name == MISSING_TEXT and MISSING_TEXT not in column.domain:
        return f"{column.name} is missing"
    return f"{column.name} {'' if column.numeric else '= '}{branch_label(column, name)}"


@dataclass(frozen=True, eq=False, repr=False)
class Tree:
    """Nodes are numbered breadth first from the root, 0, so siblings are neighbours."""

    dataset: Dataset  # exactly the rows and columns that it was grown on
    settings: Settings
    parent: Array  # -1 at the root
    branch: Array  # the branch number that leads here; see Examples
    depth: Array
    counts: Array  # nodes × classes
    reason: Array
    attribute: Array  # -1 at a leaf
    threshold: Array  # NaN unless the attribute is numeric
    label: Array  # a leaf's class, or NO_CLASS; at a split, the majority
    slot_start: Array  # slots[slot_start[node] + branch] is the child on that branch, or -1
    slots: Array
    pruning: Pruning | None = None  # how it was cut down from the grown tree

    def __len__(self) -> int:
        return len(self.parent)

    @property
    def leaves(self) -> int:
        return int((self.attribute < 0).sum())

    @property
    def height(self) -> int:
        return int(self.depth[-1])

    @property
    def grown(self) -> Tree:
        """The tree before any pruning."""
        return self.pruning.grown if self.pruning else self

    def is_leaf(self, node: int) -> bool:
        return bool(self.attribute[node] < 0)

    def children(self, node: int) -> range:
        return range(*self.parent.searchsorted([node, node + 1]))

    def column(self, node: int) -> Column:
        """The attribute that a split tests."""
        return self.dataset.attributes[self.attribute[node]]

    def class_name(self, node: int) -> str | None:
        return None if self.label[node] == NO_CLASS else self.dataset.classes[self.label[node]]

    def branch_name(self, node: int) -> str:
        parent = self.parent[node]
        return branch_name(self.column(parent), self.branch[node], self.threshold[parent])

    def branch_label(self, node: int) -> str:
        return branch_label(self.column(self.parent[node]), self.branch_name(node))

    def condition(self, node: int) -> str:
        return condition(self.column(self.parent[node]), self.branch_name(node))

    def lineage(self, node: int) -> list[int]:
        """The nodes from the root down to this one."""
        nodes = [int(node)]
        while nodes[-1]:
            nodes.append(int(self.parent[nodes[-1]]))
        return nodes[::-1]

    def path(self, node: int) -> Path:
        steps = pairwise(self.lineage(node))
        return tuple((self.column(above).name, self.branch_name(below)) for above, below in steps)

    def descend(self, path: Path) -> int:
        """The last node that the tree has along a path."""
        node = 0
        for attribute, name in path:
            named = (child for child in self.children(node) if self.branch_name(child) == name)
            child = next(named, None)
            if child is None or self.column(node).name != attribute:
                break
            node = child
        return node

    def find(self, path: Path) -> int | None:
        """The node at the end of a path, if the tree has it."""
        node = self.descend(path)
        return node if self.depth[node] == len(path) else None

    def layers(self) -> Iterator[slice]:
        """The nodes at each depth below the root, from the top."""
        starts = self.depth.searchsorted(np.arange(1, self.height + 2)).tolist()
        return (slice(start, end) for start, end in pairwise(starts))

    def subtree_sums(self, values: Array) -> Array:
        """For each node, the sum of `values` over it and everything below it."""
        sums = values.astype(np.result_type(values, np.intp))
        for layer in reversed(list(self.layers())):
            np.add.at(sums, self.parent[layer], sums[layer].copy())
        return sums

    @cached_property
    def subtree_size(self) -> Array:
        return self.subtree_sums(np.ones(len(self), np.intp))

    @cached_property
    def depth_first(self) -> Array:
        """The nodes in the order that the books' recursion visits them."""
        before = self.subtree_size.cumsum() - self.subtree_size
        rank = 1 + before - before[self.parent.searchsorted(self.parent)]  # counted from the parent
        rank[0] = 0
        for layer in self.layers():
            rank[layer] += rank[self.parent[layer]]
        order = np.empty_like(rank)
        order[rank] = np.arange(len(self))
        return order

    def route(self, columns: Iterable[Column]) -> Array:
        """The node where each row stops: a leaf, or a split with no branch for its value.

        Columns are matched by name, and only those that the tree tests are needed.
        """
        columns = tuple(columns)
        size = len(columns[0].cells)
        tested = np.unique(self.attribute[self.attribute >= 0])
        like = [self.dataset.attributes[index] for index in tested]
        examples = Examples(aligned(columns, like), size)
        attribute = tested.searchsorted(self.attribute)
        stop = np.zeros(size, np.intp)
        rows = np.arange(size if len(tested) else 0)
        node = np.zeros_like(rows)
        for layer in [slice(0, 1), *self.layers()]:
            if not len(rows):
                break
            splits = attribute[layer], self.threshold[layer]
            branch = examples.branches(rows, node - layer.start, *splits)
            child = self.slots.take(self.slot_start.take(node) + branch)
            stop[rows] = np.maximum(node, child)
            moving = np.flatnonzero((child >= 0) & (self.attribute.take(child) >= 0))
            rows, node = rows.take(moving), child.take(moving)
        return stop

    def predict(self, columns: Iterable[Column]) -> Array:
        """Each row's class, as an index into `dataset.classes`, or NO_CLASS."""
        return self.label.take(self.route(columns))

    def without_rows(self) -> Tree:
        """A light copy that can still be drawn, written out and asked to predict."""
        dataset = replace(self.dataset.take(np.empty(0, np.intp)), labels=None)
        return replace(self, dataset=dataset, pruning=None)

    def cut(self, nodes: Array) -> Tree:
        """The tree with these splits turned into majority leaves."""
        leaf = np.zeros(len(self), bool)
        leaf[nodes] = True
        leaf &= self.attribute >= 0
        kept = np.ones(len(self), bool)
        for layer in self.layers():
            kept[layer] = kept[self.parent[layer]] & ~leaf[self.parent[layer]]
        number = np.append(np.where(kept, kept.cumsum() - 1, -1), -1)  # so that -1 stays -1
        return replace(
            self,
            parent=number[self.parent[kept]],
            branch=self.branch[kept],
            depth=self.depth[kept],
            counts=self.counts[kept],
            reason=np.where(leaf, Reason.PRUNED, self.reason)[kept],
            attribute=np.where(leaf, -1, self.attribute)[kept],
            threshold=np.where(leaf, np.nan, self.threshold)[kept],
            label=self.label[kept],
            slot_start=self.slot_start[kept],
            slots=number[self.slots],
            pruning=None,
        )
