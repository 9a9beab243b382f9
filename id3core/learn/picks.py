"""A student's own choices, which overrule ID3 at the nodes that they name."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from id3core.data.dataset import Array, Dataset
from id3core.learn.layers import Layer
from id3core.learn.tree import Path, Reason, branch_name


class Pick(NamedTuple):
    attribute: str | None  # None makes the node a leaf
    threshold: float | None = None  # None takes the best one


Picks = Mapping[Path, Pick]


class Picker:
    """Follows the picked paths down the growing tree. A pick that fits no node does nothing."""

    def __init__(self, dataset: Dataset, picks: Picks) -> None:
        self.dataset, self.picks = dataset, picks
        self.index = {column.name: index for index, column in enumerate(dataset.attributes)}
        self.on_the_way = {path[:length] for path in picks for length in range(len(path) + 1)}
        self.paths: dict[int, Path] = {0: ()} if picks else {}  # by number within the layer

    def _picked(self, nodes: Array) -> Iterator[tuple[int, Pick]]:
        for node, path in self.paths.items():
            if path in self.picks:
                for position in np.flatnonzero(nodes == node).tolist():
                    yield position, self.picks[path]

    def overrule(self, nodes: Array, scores: Array, attribute: Array, reason: Array) -> None:
        for position, pick in self._picked(nodes):
            index = self.index.get(pick.attribute or "")
            if pick.attribute is None:
                reason[position] = Reason.PICKED_LEAF
            elif index is not None and scores[index, position] > -np.inf:
                attribute[position], reason[position] = index, Reason.PICKED_SPLIT

    def thresholds(self, nodes: Array, reason: Array, threshold: Array) -> Array:
        for position, pick in self._picked(nodes):
            numeric = reason[position] == Reason.PICKED_SPLIT and not np.isnan(threshold[position])
            if numeric and pick.threshold is not None:
                threshold[position] = pick.threshold
        return threshold

    def descend(self, layer: Layer, below: Layer) -> None:
        above, self.paths = self.paths, {}
        for node, path in above.items():
            column = self.dataset.attributes[layer.attribute[node]]
            for child in np.flatnonzero(below.parent == layer.start + node).tolist():
                name = branch_name(column, below.branch[child], layer.threshold[node])
                if (longer := (*path, (column.name, name))) in self.on_the_way:
                    self.paths[child] = longer
