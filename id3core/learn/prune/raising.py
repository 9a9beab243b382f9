"""C4.5's bottom-up pruning, in which a node's largest branch may take its place.

Raising a subtree gives it more rows, so its counts change and it is pruned again. As in growing,
all the nodes of a level are handled together.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from id3core.data.dataset import Array
from id3core.learn.counting.examples import Examples
from id3core.learn.counting.level import Level
from id3core.learn.counting.routing import partition
from id3core.learn.given import Shape
from id3core.learn.measures import majority
from id3core.learn.prune.pruner import NOISE
from id3core.learn.tree import Ground, Tree, Verdict, mistakes

MARGIN = 0.1  # in estimated mistakes: this close, the smaller tree wins


@dataclass(frozen=True)
class _Layer:
    nodes: Array
    counts: Array
    parent: Array  # by position in the layer above
    splitting: Level  # the rows at those nodes that are splits


class Log(NamedTuple):
    """Some decisions, with the estimated mistakes of each choice."""

    node: Array
    verdict: Array
    ground: Array
    as_leaf: Array
    as_split: Array
    largest: Array  # the child with the most rows
    raised: Array  # that child's subtree, given all of the node's rows; or infinity


class Raising:
    def __init__(self, tree: Tree, estimate: Callable[[Array, Array], Array]) -> None:
        self.tree, self.shape, self.estimate = tree, Shape.of(tree), estimate
        self.examples = Examples(tree.dataset.attributes, len(tree.dataset))
        self.logs = [Log(*np.empty((len(Log._fields), 0), np.intp))]

    def prune(self) -> Log:
        root = Level.root(self.tree.dataset.target, self.tree.dataset.weights)
        self._prune(np.array([0]), root, raised_above=False)
        return Log(*map(np.concatenate, zip(*self.logs, strict=True)))

    def _labels(self, layer: _Layer, raised_above: bool) -> Array:
        """Nodes keep their own classes until raising gives them other rows."""
        if raised_above:
            return majority(layer.counts, self.tree.class_preference)
        return self.tree.label[layer.nodes]

    def _as_leaves(self, counts: Array, labels: Array) -> Array:
        return self.estimate(counts.sum(1), mistakes(counts, labels))

    def _without_branch(self, layer: _Layer, below: _Layer, labels: Array) -> Array | float:
        """The estimate for rows that have no branch at a split, as in some given trees."""
        left = layer.counts - np.column_stack(
            [np.bincount(below.parent, column, len(labels)) for column in below.counts.T]
        )
        left[left <= layer.counts * NOISE] = 0
        left[~self.shape.is_split(layer.nodes)] = 0
        return self._as_leaves(left, labels) if left.any() else 0.0

    def _send(self, nodes: Array, level: Level) -> list[_Layer]:
        """The layers of these subtrees as they now stand, given these rows."""
        shape, parent, layers = self.shape, np.zeros_like(nodes), []
        while True:
            split = np.flatnonzero(shape.is_split(nodes))
            layers.append(_Layer(nodes, level.counts, parent, level.only(shape.is_split(nodes))))
            if not len(nodes := nodes[split]):
                return layers
            tests = shape.splits.take(nodes), self.tree.settings, shape.branches(nodes)
            below = partition(self.examples, layers[-1].splitting, *tests)
            nodes = shape.child[shape.first[nodes[below.parent]] + below.branch]
            level, parent = below.level, split[below.parent]

    def _as_they_stand(self, nodes: Array, level: Level) -> Array:
        """The estimate of each subtree, or infinity if it has no branch for some of these rows."""
        rows = estimate = np.empty(0)
        parent = np.empty(0, np.intp)
        for layer in reversed(self._send(nodes, level)):
            leaf, size = ~self.shape.is_split(layer.nodes), len(layer.nodes)
            as_leaf = self._as_leaves(layer.counts, layer.counts.argmax(1))
            estimate = np.where(leaf, as_leaf, np.bincount(parent, estimate, size))
            rows = np.where(leaf, layer.counts.sum(1), np.bincount(parent, rows, size))
            parent = layer.parent
        return np.where(np.isclose(rows, level.counts.sum(1), 1e-9, 0), estimate, np.inf)

    def _prune(self, nodes: Array, level: Level, raised_above: bool) -> Array:
        """Prune these subtrees, and return their estimates."""
        layers = self._send(nodes, level)
        below = layers.pop()
        estimate = self._as_leaves(below.counts, self._labels(below, raised_above))
        while layers:
            layer = layers.pop()
            split = np.flatnonzero(self.shape.is_split(layer.nodes))
            labels = self._labels(layer, raised_above)
            of_children = np.bincount(below.parent, estimate, len(layer.nodes))
            as_split = (of_children + self._without_branch(layer, below, labels))[split]
            estimate = self._as_leaves(layer.counts, labels)
            nodes, as_leaf = layer.nodes[split], estimate[split]

            # Of equal branches, J48 takes the last.
            by_size = np.lexsort((below.counts.sum(1).round(6), below.parent))
            largest = below.nodes[by_size[below.parent.searchsorted(split, "right") - 1]]
            raised = np.full(len(nodes), np.inf)  # to raise a leaf is only to cut
            if (deep := self.shape.is_split(largest)).any():
                raised[deep] = self._as_they_stand(largest[deep], layer.splitting.only(deep))

            verdict, ground = _settled(as_leaf, as_split, raised)
            cut, lift = verdict == Verdict.CUT, verdict == Verdict.RAISE
            self.logs.append(Log(nodes, verdict, ground, as_leaf, as_split, largest, raised))
            estimate[split] = np.where(cut, as_leaf, as_split)
            self.shape.cut(nodes[cut])
            if lift.any():
                self.shape.lift(nodes[lift], largest[lift])
                rows = layer.splitting.only(lift)
                estimate[split[lift]] = self._prune(nodes[lift], rows, raised_above=True)
            below = layer
        return estimate


def _settled(as_leaf: Array, as_split: Array, raised: Array) -> tuple[Array, Array]:
    """The verdicts and their grounds. The smallest tree within the margin of the best one wins."""
    best_with_split = np.minimum(as_split, raised)
    cut = as_leaf <= best_with_split + MARGIN + 1e-6  # J48 allows this much for float noise
    lift = ~cut & (raised <= as_split + MARGIN + 1e-6)
    verdict = np.select([cut, lift], [Verdict.CUT, Verdict.RAISE], Verdict.KEEP)
    worse_by = np.select([cut, lift], [as_leaf - best_with_split, raised - as_split], -np.inf)
    cases = [worse_by > NOISE, worse_by >= -NOISE]
    return verdict, np.select(cases, [Ground.MARGIN, Ground.TIE], Ground.NUMBERS)
