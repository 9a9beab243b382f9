"""Find the parts of a `Decision` that need no scores: a limit, a label or a refusal."""

import numpy as np

from id3core.data.dataset import Array, Column
from id3core.explain.decision import Label, Refusal
from id3core.learn.counting.level import Level
from id3core.learn.grow import least_minority, least_rows
from id3core.learn.measures import commonest, majority
from id3core.learn.rules import TIE_RULES
from id3core.learn.selection import Obstacle, Selection
from id3core.learn.tree import Reason, Tree


def limit_of(reason: Reason, tree: Tree) -> float | None:
    """The limit that makes a leaf for this reason."""
    match reason:
        case Reason.MAX_DEPTH:
            return tree.settings.max_depth
        case Reason.FEW_ROWS:
            return least_rows(tree.settings)
        case Reason.ALMOST_PURE:
            return least_minority(tree.settings, tree.dataset)
        case Reason.LOW_VARIATION:
            return tree.settings.min_cv
        case Reason.LOW_GAIN:
            return tree.settings.min_gain
    return None


def label_of(tree: Tree, leaf: int) -> Label:
    settings, voting = tree.settings, leaf
    while not tree.counts[voting].any():
        voting = int(tree.parent[voting])
    counts = tree.counts[voting]
    tie_goes_to = TIE_RULES[settings.label_tie].label
    if settings.rule_set.binary_only and "label_tie" not in settings.changed:
        tie_goes_to = "the class coded 0"
    was_cut = Reason(tree.reason[leaf]) in (Reason.PRUNED, Reason.STOPPED_EARLY)
    return Label(
        name=tree.class_name(leaf),
        majority=tree.dataset.classes[int(majority(counts, tree.class_preference))],
        by_first_row=settings.rule_set.mixed_leaf == "first_row" and not was_cut,
        tie_goes_to=tie_goes_to if commonest(counts).sum() > 1 else None,
    )


def refusal_of(cells: Column, node: Level, selection: Selection, has_split: bool) -> Refusal:
    """Why no split of an attribute is tried at a node. `cells` has its values there."""
    lacking = cells.missing
    values = cells.cells[~lacking]
    if not len(values):
        return Refusal((Obstacle.NO_VALUES,))
    # The rows that lack a value can make a second branch, unless the values must be grouped.
    has_own_branch = selection.policy.own_branch and len(values) < len(lacking)
    against_missing = has_own_branch and (cells.numeric or has_split)
    if values.min() == values.max() and not against_missing:
        return Refusal((Obstacle.ONE_VALUE,))

    obstacles, close = [], np.zeros(1, bool)
    if cells.numeric and selection.closest_values:
        values = np.unique(values)
        close = selection.too_close(values[:-1], values[1:])
    if close.any():
        obstacles.append(Obstacle.CLOSE_VALUES)
    if against_missing or not close.all():
        obstacles.append(Obstacle.SMALL_BRANCHES if selection.min_branch else Obstacle.SAME_CLASS)
    least = selection.least_rows(_unsplit_table(node, lacking, selection), cells.numeric)
    return Refusal(tuple(obstacles), float(least), selection.closest_values)


def _unsplit_table(node: Level, lacking: Array, selection: Selection) -> Array:
    """The rows that would be scored, with all those that have a value in one branch."""
    if not lacking.any():
        return node.counts
    known, absent = node.summaries(lacking.astype(np.intp), 2)
    return selection.table(known[None], absent)
