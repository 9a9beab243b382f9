"""Record the nodes as `grow` makes them, a depth at a time, and join them into a tree."""

from __future__ import annotations

import numpy as np

from id3core.data.dataset import Array, Dataset
from id3core.learn.examples import Examples
from id3core.learn.level import Level
from id3core.learn.partition import Children
from id3core.learn.settings import Settings
from id3core.learn.tree import NO_CLASS, Reason, Tree


class Layer:
    """All the nodes at one depth. The arrays are those of `Tree`."""

    def __init__(
        self, start: int, level: Level, parent: Array, branch: Array, settings: Settings
    ) -> None:
        self.start, self.end = start, start + len(level)
        self.parent, self.branch, self.counts = parent, branch, level.counts
        self.attribute = np.full(len(level), -1)
        self.threshold = np.full(len(level), np.nan)
        self.slot_start = np.zeros(len(level), np.intp)
        self.slots = np.empty(0, np.intp)

        by_class = np.ascontiguousarray(level.counts.T)  # long rows are faster to reduce
        sizes = by_class.sum(0)
        self.reason = np.full(len(level), Reason.SPLIT, np.int8)
        self.reason[by_class.max(0) == sizes] = Reason.PURE
        self.reason[sizes == 0] = Reason.EMPTY
        self.label = level.counts.argmax(1)  # the majority; on a tie, the class seen first
        self.leaf_label = self.label
        if settings.rule_set.mixed_leaf == "first_row":
            self.leaf_label = level.classes.take(level.first_rows(level.node, len(level)))

    @classmethod
    def root(cls, level: Level, settings: Settings) -> Layer:
        return cls(0, level, np.array([-1]), np.array([-1]), settings)

    def split(
        self,
        nodes: Array,
        attribute: Array,
        threshold: Array,
        children: Children,
        examples: Examples,
        settings: Settings,
    ) -> tuple[Layer, Level]:
        """Record the splits of these nodes, and return their children."""
        level, slots = children.level, children.slots
        parent, branch = nodes[children.parent], children.branch
        widths = examples.arity[attribute] + 2
        self.attribute[nodes], self.threshold[nodes] = attribute, threshold
        self.slot_start[nodes] = widths.cumsum() - widths

        if settings.rule_set.empty_branch == "collapse":
            collapsed = parent[~level.counts.any(1)]
            self.reason[collapsed] = Reason.COLLAPSED
            self.attribute[collapsed], self.threshold[collapsed] = -1, np.nan
            kept = self.attribute[parent] >= 0
            level, parent, branch = level.only(kept), parent[kept], branch[kept]
            slots = np.where((slots >= 0) & kept[slots], (kept.cumsum() - 1)[slots], -1)

        self.slots = np.where(slots >= 0, slots + self.end, -1)
        below = Layer(self.end, level, parent + self.start, branch, settings)
        empty = below.reason == Reason.EMPTY
        no_class = settings.rule_set.empty_branch == "no_class"
        below.label[empty] = NO_CLASS if no_class else self.label[parent[empty]]
        return below, level


def assemble(dataset: Dataset, settings: Settings, layers: list[Layer]) -> Tree:
    def joined(name: str) -> Array:
        return np.concatenate([getattr(layer, name) for layer in layers])

    sizes = [layer.end - layer.start for layer in layers]
    slots_before = np.cumsum([0] + [len(layer.slots) for layer in layers[:-1]])
    attribute = joined("attribute")
    return Tree(
        dataset,
        settings,
        parent=joined("parent"),
        branch=joined("branch"),
        depth=np.repeat(np.arange(len(layers)), sizes),
        counts=joined("counts"),
        reason=joined("reason"),
        attribute=attribute,
        threshold=joined("threshold"),
        label=np.where(attribute < 0, joined("leaf_label"), joined("label")),
        slot_start=joined("slot_start") + np.repeat(slots_before, sizes),
        slots=joined("slots"),
    )
