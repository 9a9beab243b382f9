"""ID3. The books recurse on one node at a time; this loop takes a whole level at a time.

The tree is the same, but NumPy can then count every node's rows in one pass.
"""

from collections.abc import Callable
from itertools import count

import numpy as np

from id3core.data.dataset import Array, Dataset
from id3core.learn.examples import Examples
from id3core.learn.layers import Layer, assemble
from id3core.learn.level import Level
from id3core.learn.partition import partition
from id3core.learn.picks import Picker, Picks
from id3core.learn.rules import TIE
from id3core.learn.settings import Settings
from id3core.learn.splits import score_categories
from id3core.learn.thresholds import Thresholds, midpoint
from id3core.learn.tree import Reason, Tree


def grow(dataset: Dataset, settings: Settings, picks: Picks | None = None) -> Tree:
    examples = Examples(dataset.attributes, len(dataset))
    thresholds = Thresholds(examples, dataset.target.cells, settings)
    picker = Picker(dataset, picks or {})
    level = Level.root(dataset)
    layers = [Layer.root(level, settings)]

    for depth in count():
        layer = layers[-1]

        # A node with no rows, or with rows of one class, is a leaf.
        mixed = layer.reason == Reason.SPLIT
        nodes, level = np.flatnonzero(mixed), level.only(mixed)
        if not len(nodes):
            break

        # Score every attribute at every other node, and take the best: the leftmost of a tie.
        scores, threshold_of = score_attributes(examples, thresholds, level, settings)
        attribute = tied_for_best(scores).argmax(0)
        reason = reason_to_stop(level, scores.max(0), depth, settings)
        picker.overrule(nodes, scores, attribute, reason)

        layer.reason[nodes] = reason
        splitting = reason <= Reason.PICKED_SPLIT
        if not splitting.any():
            break
        threshold = picker.thresholds(nodes, reason, threshold_of(attribute))[splitting]
        nodes, level, attribute = nodes[splitting], level.only(splitting), attribute[splitting]

        # Give each split a child per branch, and hand the rows down.
        children = partition(examples, level, attribute, threshold, settings, layer.end)
        below, level = layer.split(nodes, attribute, threshold, children, examples, settings)
        picker.descend(layer, below)
        layers.append(below)

    return assemble(dataset, settings, layers)


def score_attributes(
    examples: Examples, thresholds: Thresholds, level: Level, settings: Settings
) -> tuple[Array, Callable[[Array], Array]]:
    """Scores as attributes × nodes, with -inf for no candidate, and a way to get the thresholds."""
    scores = np.full((len(examples.arity), len(level)), -np.inf)
    lower, upper = np.empty_like(scores), np.empty_like(scores)
    score_categories(examples, level, settings, scores)
    thresholds.score(level, scores, lower, upper)
    scores[~level.unused.T] = -np.inf

    def threshold_of(attribute: Array) -> Array:
        threshold = np.full(len(level), np.nan)
        at = np.flatnonzero(examples.numeric[attribute])
        sides = lower[attribute[at], at].tolist(), upper[attribute[at], at].tolist()
        threshold[at] = list(map(midpoint, *sides))
        return threshold

    return scores, threshold_of


def tied_for_best(scores: Array) -> Array:
    return scores >= scores.max(0) - TIE


def reason_to_stop(level: Level, best: Array, depth: int, settings: Settings) -> Array:
    """Why each mixed node is a leaf, or SPLIT. A later line takes precedence."""
    reason = np.full(len(level), Reason.SPLIT, np.int8)
    reason[best < settings.min_gain - TIE] = Reason.LOW_GAIN
    reason[best < settings.rule_set.stop_below] = Reason.ZERO_GAIN
    reason[level.counts.sum(1) < settings.min_rows] = Reason.FEW_ROWS
    if settings.max_depth is not None and depth >= settings.max_depth:
        reason[:] = Reason.MAX_DEPTH
    reason[best == -np.inf] = Reason.NO_ATTRIBUTES
    return reason
