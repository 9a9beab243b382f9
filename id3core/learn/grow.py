"""ID3, line for line as in `textbook.py`, but for all the nodes of a level at a time.

The books recurse on one node. This loop needs no recursion, which a numeric tree thousands of
levels deep would exhaust, and lets NumPy count every node's rows in one pass; see `counting/`.
To predict a number, read “mean” for “majority”, and “standard deviation” for “entropy”.
"""

from dataclasses import replace

import numpy as np

from id3core.data.dataset import Array, Dataset
from id3core.learn.counting.equal_rows import rows_are_equal
from id3core.learn.counting.growing_tree import GrowingTree
from id3core.learn.counting.scoring import Candidates, Scorer
from id3core.learn.measures import TIE, variation
from id3core.learn.picks import Picker, Picks
from id3core.learn.selection import NO_CANDIDATE
from id3core.learn.settings import Settings
from id3core.learn.tree import Reason, Tree, is_split
from id3core.progress import Progress, quiet
from id3core.words import counted

# Shared rows break into ever smaller fractions, and a tree could go on splitting to separate those.
# This is the smallest fraction that Zhou's worked example separates.
LEAST_MINORITY = 0.2


def grow(
    dataset: Dataset, settings: Settings, picks: Picks | None = None, progress: Progress = quiet
) -> Tree:
    settings = settings.suited(dataset)
    scorer = Scorer(dataset, settings, settings.selection(dataset))
    root = scorer.examples.merged(settings.target.root(dataset.target, dataset.weights))
    tree = GrowingTree(dataset, settings, scorer.examples, root)
    student = Picker(dataset, picks or {})

    while True:
        # If there are no examples: a leaf, with the parent's majority.
        tree.make_leaves(tree.variety == 0, Reason.EMPTY)
        # If all the examples have one class: a leaf, with that class.
        tree.make_leaves(tree.variety == 1, Reason.PURE)
        if not len(tree.open):
            break
        done = max(1 - len(tree.level.rows) / len(root.rows), 0)
        progress(done, f"Depth {tree.depth}: {counted(tree.size, 'node')} so far")

        # Gain = the node's entropy - the remainder, for each attribute. The highest is the best.
        gains = scorer.score_attributes(tree.level, tree.unused[tree.open])
        best = gains.best_attribute()

        # If no attribute is left, or the settings say to stop: a leaf, with the majority.
        reason = reason_to_stop(gains, tree.depth, settings)
        student.overrule(tree.open, gains, best, reason)
        tree.decide(reason)

        # Otherwise split on the best: a branch for each value, with the examples that have it.
        splitting = is_split(reason).nonzero()[0]
        splits = student.own_splits(tree.open, gains.splits(splitting, best[splitting]))
        splits = tree.collapse(splits)
        if not len(tree.open):
            break
        branches = tree.children(splits)

        # Then do the same for each branch, without the attribute that was used.
        student.descend(tree.open, splits, branches)
        tree.split(splits, branches)

    return replace(tree.finished(), picks=student.followed)


def reason_to_stop(gains: Candidates, depth: int, settings: Settings) -> Array:
    """Why each node is a leaf, or SPLIT. A later line takes precedence."""
    best, level = gains.top, gains.nodes
    reason = np.zeros(len(best), np.int8)  # all Reason.SPLIT
    if settings.min_gain:
        noise = TIE * settings.measure.unit(level.counts)
        reason[best < settings.min_gain - noise] = Reason.LOW_GAIN
    if stop_below := settings.rule_set.stop_below:
        reason[best < stop_below * settings.measure.unit(level.counts)] = Reason.ZERO_GAIN
    has_no_candidate = best == NO_CANDIDATE
    reason[has_no_candidate] = Reason.NONE_ALLOWED.value
    if settings.rule_set.stops_at_equal_rows and (no_gain := best <= 0).any():
        equal = rows_are_equal(gains.scorer.examples, level.only(no_gain))
        reason[np.flatnonzero(no_gain)[equal]] = Reason.EQUAL_ROWS
    if minority := least_minority(settings, gains.scorer.selection.dataset):
        reason[settings.target.minority(level) < minority * (1 - 1e-9)] = Reason.ALMOST_PURE
    if settings.min_cv and settings.uses("min_cv"):
        is_low = variation(level.counts, level.means) < settings.min_cv * (1 - 1e-9)
        reason[is_low] = Reason.LOW_VARIATION
    if (least := least_rows(settings)) is not None:
        reason[level.sizes < least - 1e-6] = Reason.FEW_ROWS
    if settings.max_depth is not None and depth >= settings.max_depth:
        reason[:] = Reason.MAX_DEPTH
    exhausted = ~gains.unused.any(1) if gains.scorer.selection.refuses_splits else has_no_candidate
    reason[exhausted] = Reason.NO_ATTRIBUTES.value
    return reason


def least_rows(settings: Settings) -> int | None:
    """The rows that a node needs to be split. Two is no limit, so that rows may weigh little."""
    least = max(settings.min_rows, 2 * settings.min_branch)
    return least if least > 2 or settings.min_branch else None


def least_minority(settings: Settings, dataset: Dataset) -> float | None:
    """Where rows are shared out: how much a split needs of rows without the commonest target.

    A minimum for a branch, as in C4.5, already stops the splitting of small fractions.
    """
    if settings.min_branch or not settings.policy.shares_rows:
        return None
    if not any(column.has_missing for column in dataset.attributes):
        return None
    lightest_row = 1.0 if dataset.weights is None else float(dataset.weights.min(initial=1))
    return LEAST_MINORITY * lightest_row
