"""A student's own choices, which overrule ID3 at the nodes that they name."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from id3core.data.dataset import Array, Dataset
from id3core.learn.counting.routing import Children, Splits
from id3core.learn.counting.scoring import Candidates
from id3core.learn.selection import NO_CANDIDATE
from id3core.learn.split import Split
from id3core.learn.tree import Path, Reason


class Pick(NamedTuple):
    attribute: str | None  # None makes the node a leaf
    threshold: float | None = None  # None takes the best one
    subset: tuple[str, ...] | None = None  # these values against the rest; None takes the best

    @classmethod
    def of(cls, split: Split, branch: int | None = None) -> Pick:
        """The pick that makes this split or, given a branch, a split that has that branch."""
        return cls(split.name, *split.choice(branch))

    def overrules(self, reason: int) -> bool:
        return reason != Reason.MAX_DEPTH

    def applied(self, best: Split) -> Split:
        """The attribute's best split, with whatever this pick says otherwise."""
        return best.chosen(self.threshold, self.subset)


Picks = Mapping[Path, Pick]


class Picker:
    """Follows the picked paths down the growing tree. A pick that fits no node does nothing."""

    def __init__(self, dataset: Dataset, picks: Picks) -> None:
        self.picks = picks
        self.index = {column.name: index for index, column in enumerate(dataset.attributes)}
        self.on_the_way = {path[:length] for path in picks for length in range(len(path) + 1)}
        self.paths: dict[int, Path] = {0: ()} if picks else {}  # by number within the level
        self.followed: dict[Path, Pick] = {}

    def _among(self, nodes: Array) -> Iterator[tuple[int, Path]]:
        for node, path in self.paths.items():
            for position in np.flatnonzero(nodes == node).tolist():
                yield position, path

    def overrule(self, nodes: Array, gains: Candidates, attribute: Array, reason: Array) -> None:
        for position, path in self._among(nodes):
            if (pick := self.picks.get(path)) is None or not pick.overrules(reason[position]):
                continue
            index = self.index.get(pick.attribute or "")
            if pick.attribute is None:
                reason[position], self.followed[path] = Reason.PICKED_LEAF, pick
            elif index is not None and gains.merit[index, position] > NO_CANDIDATE:
                attribute[position], reason[position] = index, Reason.PICKED_SPLIT
                self.followed[path] = pick

    def own_splits(self, nodes: Array, splits: Splits) -> Splits:
        for position, path in self._among(nodes):
            if path in self.followed:
                own = self.followed[path].applied(splits[position])
                splits.number[position] = len(splits.distinct)
                splits.placed[position] = np.nan
                splits = Splits([*splits.distinct, own], splits.number, splits.placed)
        return splits

    def descend(self, nodes: Array, splits: Splits, children: Children) -> None:
        above, self.paths = list(self._among(nodes)), {}
        for position, path in above:
            split = splits[position]
            for child in np.flatnonzero(children.parent == position).tolist():
                longer = (*path, (split.name, split.branch_name(children.branch[child])))
                if longer in self.on_the_way:
                    self.paths[child] = longer
