"""The tree so far: record its nodes a depth at a time, and keep track of those still open."""

from __future__ import annotations

from collections import defaultdict
from typing import Any

import numpy as np

from id3core.data.dataset import Array, Dataset
from id3core.learn.counting.examples import Examples
from id3core.learn.counting.level import Level
from id3core.learn.counting.routing import Children, Splits, partition
from id3core.learn.settings import Settings
from id3core.learn.split import Split
from id3core.learn.tree import NO_CLASS, Reason, Tree, is_split


class GrowingTree:
    """Nodes are numbered within the newest level. An open one is not yet a leaf or a split."""

    def __init__(
        self, dataset: Dataset, settings: Settings, examples: Examples, root: Level | None = None
    ) -> None:
        self.dataset, self.settings, self.examples = dataset, settings, examples
        self.depth, self.size, self._slots = -1, 0, 0
        self._distinct: list[Split] = []
        self._arrays: dict[str, list[Array]] = defaultdict(list)  # those of `Tree`, by level
        self.unused = np.ones((1, len(dataset.attributes)), bool)  # by node of the level
        none = np.array([-1])
        root = root or settings.target.root(dataset.target, dataset.weights)
        self._add(root, none, none, np.zeros(1), np.zeros(1, bool))

    def _add(self, level: Level, parent: Array, branch: Array, share: Array, had: Array) -> None:
        self._level, self.open = level, np.arange(len(level))
        self.start, self.size, self.depth = self.size, self.size + len(level), self.depth + 1
        self.reason = np.zeros(len(level), np.int8)  # all Reason.SPLIT
        self._variety = level.variety
        self._split_number, self._slot_start = np.full(len(level), -1), np.full(len(level), -1)
        record = {"parent": parent, "branch": branch, "counts": level.counts, "means": level.means}
        record |= {"missing_share": share, "had_missing": had, "reason": self.reason}
        record |= {"split_number": self._split_number, "slot_start": self._slot_start}
        if self.settings.rule_set.mixed_leaf == "first_row":
            first = level.first_rows(level.node, len(level))
            # In a given tree, a whole level may have no rows.
            record["first_class"] = np.append(level.targets, 0).take(first, mode="clip")
        for name, values in record.items():
            self._arrays[name].append(values)
        self._in_level = self.open  # the nodes whose rows `_level` still holds

    @property
    def level(self) -> Level:
        """The open nodes, with their rows."""
        if len(self._in_level) > len(self.open):
            self._level = self._level.only(is_split(self.reason[self._in_level]))
            self._in_level = self.open
        return self._level

    @property
    def variety(self) -> Array:
        """For each open node: 0 if it has no rows, 1 if they all have one target, or else more."""
        return self._variety.take(self.open)

    def decide(self, reason: Array) -> None:
        """Say why each open node is a leaf, or that it stays open to be split."""
        self.reason[self.open] = reason
        self.open = self.open[is_split(reason)]

    def make_leaves(self, wanted: Array, reason: Reason) -> None:
        if np.count_nonzero(wanted):
            self.reason[self.open[wanted]] = reason.value
            self.open = self.open[~wanted]

    def collapse(self, splits: Splits) -> Splits:
        """The splits that stand, under rules that make a leaf of any with an empty branch."""
        if self.settings.rule_set.empty_branch != "collapse" or not len(self.open):
            return splits
        children = self.children(splits)
        empty = np.bincount(children.parent, ~children.level.counts.any(1)) > 0
        self.make_leaves(empty, Reason.COLLAPSED)
        return splits.take(np.flatnonzero(~empty))

    def children(self, splits: Splits, wanted: Array | None = None) -> Children:
        """What these splits of the open nodes would make."""
        return partition(self.examples, self.level, splits, self.settings, wanted, self.size)

    def split(self, splits: Splits, children: Children) -> None:
        """Record the splits. Their children become the open nodes."""
        nodes = self.open
        self._split_number[nodes] = splits.number + len(self._distinct)
        self._slot_start[nodes] = children.slot_start + self._slots
        self._distinct += splits.distinct
        self._arrays["placed"].append(splits.placed)
        self._slots += len(children.slots)
        self._arrays["slots"].append(children.slots + self.size * (children.slots >= 0))
        self.unused[nodes, splits.attribute] = splits.each("reusable")
        parent = nodes[children.parent]
        self.unused = self.unused.take(parent, 0)
        shares = children.missing_share, children.had_missing
        self._add(children.level, parent + self.start, children.branch, *shares)

    def finished(self) -> Tree:
        """The tree, with each node labelled by its majority or its mean, or as the rules say."""
        sizes = [len(parents) for parents in self._arrays["parent"]]
        self._arrays["slots"].append(np.empty(0, np.intp))
        arrays: dict[str, Any] = {
            name: np.concatenate(parts) for name, parts in self._arrays.items()
        }
        counts, parent, number = arrays.pop("counts"), arrays["parent"], arrays.pop("split_number")
        target, preference = self.settings.target, self.settings.class_preference(self.dataset)
        counts = target.stored(counts)
        label = target.labels(counts, arrays.pop("means"), preference)
        if "first_class" in arrays:
            label = np.where(number < 0, arrays.pop("first_class"), label)
        is_empty: Array = target.rows(counts) == 0
        empty = np.flatnonzero(is_empty)
        if self.settings.rule_set.empty_branch == "no_class":
            label[empty] = NO_CLASS
        else:
            above = parent[empty]
            while (also_empty := is_empty[above]).any():  # only in a given tree
                above[also_empty] = parent[above[also_empty]]
            label[empty] = label[above]
        depth = np.arange(len(sizes)).repeat(sizes)
        splits = Splits(self._distinct, number)
        splits.placed[number >= 0] = arrays.pop("placed", np.nan)
        return Tree(
            self.dataset, self.settings, splits, depth=depth, counts=counts, label=label, **arrays
        )
