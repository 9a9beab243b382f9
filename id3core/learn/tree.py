"""A finished tree, as flat arrays with one entry per node."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np

from id3core.data.dataset import Array, Column, Dataset
from id3core.data.encode import aligned
from id3core.learn.counting.examples import Examples
from id3core.learn.counting.routing import SHARED, Splits, share_out
from id3core.learn.settings import Settings
from id3core.learn.split import NO_BRANCH, Split
from id3core.learn.target import CLASSES, Target, whole_if_possible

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
    NONE_ALLOWED = 12
    STOPPED_EARLY = 13
    ALMOST_PURE = 14  # the other classes have only small fractions of rows
    EQUAL_ROWS = 15
    LOW_VARIATION = 16


_LAST_SPLIT = Reason.PICKED_SPLIT.value


def is_split(reason: Array) -> Array:
    return reason <= _LAST_SPLIT


class Verdict(IntEnum):
    KEEP = 0
    CUT = 1
    RAISE = 2  # the subtree of the largest branch takes the node's place


class Ground(IntEnum):
    """The rule that settled a pruning decision."""

    NUMBERS = 0  # one choice has the better number
    TIE = 1  # the numbers are equal, so the tie rule chose
    MARGIN = 2  # the smaller tree has a worse number, but by too little to count


@dataclass(frozen=True, eq=False)
class Decisions:
    """What one pruner decided, in order. All that is said of a decision is written from this."""

    pruner: str
    node: Array  # as numbered in the grown tree
    verdict: Array
    ground: Array
    numbers: Mapping[str, Array]  # by decision: those that it compared, and their parts
    overall: Mapping[str, Array] = field(default_factory=dict)  # about the pruning as a whole


@dataclass(frozen=True, eq=False)
class Pruning:
    grown: Tree
    passes: tuple[Decisions, ...]
    validation: Dataset | None = None
    early: bool = False  # the splits were judged as they were made, and not afterwards

    @cached_property
    def tested(self) -> Array:
        """The node of each decision."""
        return np.concatenate([each.node for each in self.passes])

    @cached_property
    def verdict(self) -> Array:
        return np.concatenate([each.verdict for each in self.passes])

    @cached_property
    def cut(self) -> Array:
        """By node of the grown tree: whether it became a leaf."""
        return np.bincount(self.tested[self.verdict == Verdict.CUT], minlength=len(self.grown)) > 0

    @cached_property
    def validation_stops(self) -> Stops:
        """Where the validation rows end in the grown tree."""
        assert self.validation is not None
        return self.grown.follow(self.validation.attributes)


@dataclass(frozen=True, eq=False, repr=False)
class Tree:
    """Nodes are numbered breadth first from the root, 0, so siblings are neighbours."""

    dataset: Dataset  # exactly the rows and columns that it was grown on
    settings: Settings
    splits: Splits
    parent: Array  # -1 at the root
    branch: Array  # which branch of its parent's split leads here
    depth: Array
    counts: Array  # each node's summary; class counts are integers unless some are fractional
    reason: Array
    label: Array  # a leaf's class, or NO_CLASS; at a split, the majority; for numbers, the mean
    missing_share: Array  # how much comes here of a row that lacks its parent's attribute
    had_missing: Array  # whether any such training row came
    slot_start: Array  # these two are for routing; see counting/routing.py
    slots: Array
    picks: Mapping[Path, Any] = field(default_factory=dict)  # the student's that took effect
    dropped: int = 0  # the table's rows that were left out for their missing values
    pruning: Pruning | None = None  # how it was cut down from the grown tree
    grown_node: Array | None = None  # in a pruned tree, each node's number in the grown one

    @property
    def target(self) -> Target:
        return self.settings.target

    @cached_property
    def sizes(self) -> Array:
        """Each node's training rows; integers unless some are fractional."""
        return whole_if_possible(self.target.rows(self.counts))

    @cached_property
    def attribute(self) -> Array:
        """-1 at a leaf."""
        return self.splits.attribute

    @cached_property
    def threshold(self) -> Array:
        """NaN where there is none."""
        return self.splits.cut

    @cached_property
    def origin(self) -> Array:
        return np.arange(len(self)) if self.grown_node is None else self.grown_node

    @cached_property
    def class_preference(self) -> Array:
        return self.settings.class_preference(self.dataset)

    @cached_property
    def mistakes(self) -> Array:
        """The training rows that each node would get wrong as a leaf, or its squared error."""
        return self.target.loss(self.counts, self.label)

    @cached_property
    def ending(self) -> Array:
        """The summary of the training rows that end at each node.

        At a split, those are rows that have no branch, which happens only in a given tree.
        """
        ending = self.counts.copy()
        splits, first_child = np.unique(self.parent[1:], return_index=True)
        ending[splits] -= np.add.reduceat(self.counts[1:], first_child)
        ending[ending <= self.counts * 1e-9] = 0  # float noise, from fractional rows
        ending[self.target.rows(ending) == 0] = 0
        return ending

    @cached_property
    def mistakes_ending(self) -> Array:
        """Of the training rows that end at each node, those that it gets wrong."""
        return self.target.loss(self.ending, self.label)

    def __len__(self) -> int:
        return len(self.parent)

    @property
    def leaves(self) -> int:
        return int((self.attribute < 0).sum())

    @property
    def split_nodes(self) -> Array:
        return np.flatnonzero(self.attribute >= 0)

    @property
    def tested_columns(self) -> list[Column]:
        """The attributes that some split tests."""
        return [self.dataset.attributes[i] for i in np.unique(self.attribute[self.split_nodes])]

    @property
    def height(self) -> int:
        return int(self.depth[-1])

    @property
    def grown(self) -> Tree:
        """The tree before any pruning."""
        return self.pruning.grown if self.pruning and not self.pruning.early else self

    def is_leaf(self, node: int) -> bool:
        return bool(self.attribute[node] < 0)

    def children(self, node: int) -> range:
        return range(*self.parent.searchsorted([node, node + 1]))

    def column(self, node: int) -> Column:
        """The attribute that a split tests."""
        return self.dataset.attributes[self.attribute[node]]

    def class_name(self, node: int) -> str | None:
        return None if self.label[node] == NO_CLASS else self.dataset.classes[self.label[node]]

    def split(self, node: int) -> Split:
        return self.splits[node]

    def branch_name(self, node: int) -> str:
        return self.split(self.parent[node]).branch_name(self.branch[node])

    def branch_label(self, node: int) -> str:
        return self.split(self.parent[node]).branch_label(self.branch[node])

    def condition(self, node: int) -> str:
        return self.split(self.parent[node]).condition(self.branch[node])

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

    def at_or_below(self, marked: Array) -> Array:
        """For each node, whether it is marked or is below one that is."""
        found = marked.copy()
        for layer in self.layers():
            found[layer] |= found[self.parent[layer]]
        return found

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

    def subtree(self, node: int) -> Array:
        """A node and all below it, depth first."""
        start = int(np.flatnonzero(self.depth_first == node)[0])
        return self.depth_first[start : start + self.subtree_size[node]]

    @cached_property
    def evidence(self) -> Array:
        """Each node's class shares, or its mean. A node with no rows goes by its parent's."""
        counts = self.counts.astype(float)
        for layer in self.layers():
            empty = layer.start + np.flatnonzero(~counts[layer].any(1))
            counts[empty] = counts[self.parent[empty]]
        return self.target.evidence(counts, self.label)

    def follow(self, columns: Iterable[Column]) -> Stops:
        """Where each row stops: at a leaf, or at a split with no branch for its value.

        Columns are matched by name, and only those that the tree tests are needed.
        """
        columns = tuple(columns)
        size = len(columns[0].cells)
        tested = np.unique(self.attribute[self.attribute >= 0])
        examples = Examples(aligned(columns, self.tested_columns), size)
        attribute = tested.searchsorted(self.attribute)
        # A row that is shared out moves on as its first piece; the others join the end.
        row, stop, weight = np.arange(size), np.zeros(size, np.intp), np.ones(size)
        moving = np.arange(size if len(tested) else 0)
        node = np.zeros_like(moving)
        for layer in [slice(0, 1), *self.layers()]:
            if not len(moving):
                break
            rows = moving if len(row) == size else row.take(moving)
            tests = attribute[layer], self.threshold[layer]
            outcome = examples.outcomes(rows, node - layer.start, *tests)
            child = self.slots.take(self.slot_start.take(node) + outcome)
            if child.min() == SHARED:
                pieces, child, fraction = share_out(node, child, self.parent, self.missing_share)
                moving, node = moving[pieces], node[pieces]
                fraction *= weight[moving]
                extra = np.flatnonzero(np.diff(pieces, prepend=-1) == 0)
                moving[extra] = len(row) + np.arange(len(extra))
                row, stop = np.append(row, rows[pieces[extra]]), np.append(stop, extra)
                weight = np.append(weight, fraction[extra])
                weight[moving] = fraction
            stop[moving] = np.maximum(node, child)
            on = np.flatnonzero((child >= 0) & (self.attribute.take(child) >= 0))
            moving, node = moving.take(on), child.take(on)
        return Stops(self, size, row, stop, weight)

    def route(self, columns: Iterable[Column]) -> Array:
        return self.follow(columns).main

    def predict(self, columns: Iterable[Column]) -> Array:
        """Each row's class, as an index into `dataset.classes`, or NO_CLASS; or its number."""
        return self.follow(columns).predictions

    def without_rows(self) -> Tree:
        """A light copy that can still be drawn, written out and asked to predict."""
        none = np.empty(0, np.intp)
        dataset = replace(self.dataset.take(none), labels=None, validation=None)
        return replace(self, dataset=dataset, pruning=None)

    def cut(self, nodes: Array, reason: Reason = Reason.PRUNED) -> Tree:
        """The tree with these splits turned into majority leaves."""
        leaf = np.zeros(len(self), bool)
        leaf[nodes] = True
        leaf &= self.attribute >= 0
        kept = ~self.at_or_below(leaf)[self.parent]
        kept[0] = True
        number = np.append(np.where(kept, kept.cumsum() - 1, NO_BRANCH), [SHARED, NO_BRANCH])
        return replace(
            self,
            splits=Splits(
                self.splits.distinct,
                np.where(leaf, -1, self.splits.number)[kept],
                self.splits.placed[kept],
            ),
            parent=number[self.parent[kept]],
            reason=np.where(leaf, reason, self.reason)[kept],
            slots=number[self.slots],
            pruning=None,
            grown_node=self.origin[kept],
            branch=self.branch[kept],
            depth=self.depth[kept],
            counts=self.counts[kept],
            label=self.label[kept],
            missing_share=self.missing_share[kept],
            had_missing=self.had_missing[kept],
            slot_start=self.slot_start[kept],
        )


@dataclass(frozen=True, eq=False)
class Stops:
    """Where some rows end in a tree. A row that is shared out has an entry for each piece."""

    tree: Tree
    size: int
    row: Array
    node: Array
    weight: Array

    @cached_property
    def main(self) -> Array:
        """For each row, the node where most of it stops."""
        if len(self.row) == self.size:
            return self.node
        order = np.lexsort((-self.weight, self.row))
        return self.node[order[self.row[order].searchsorted(np.arange(self.size))]]

    @cached_property
    def shares(self) -> Array:
        """Rows × classes: the class shares where the pieces stop, each by its weight."""
        votes = self.tree.evidence.take(self.node, 0) * self.weight[:, None]
        np.add.at(votes, self.row[self.size :], votes[self.size :].copy())
        return votes[: self.size]

    @cached_property
    def predictions(self) -> Array:
        labels = self.tree.label.take(self.node[: self.size])
        if len(shared := np.unique(self.row[self.size :])):
            labels[shared] = self.tree.target.decided(
                self.shares[shared], self.tree.class_preference
            )
        return labels


def mistakes(counts: Array, label: Array) -> Array:
    """For each node, how many of these rows its label gets wrong."""
    return CLASSES.loss(counts, label)
