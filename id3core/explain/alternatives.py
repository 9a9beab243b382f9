"""The other ways that one attribute could split a node: every midpoint, or every two subsets."""

from typing import NamedTuple

import numpy as np

from id3core.data.dataset import Array
from id3core.explain.decision import Refusal
from id3core.explain.expansion import Candidate
from id3core.learn.counting.scoring import threshold_split
from id3core.learn.counting.thresholds import Thresholds
from id3core.learn.measures import TIE
from id3core.learn.selection import NO_CANDIDATE, Obstacle, Selection
from id3core.learn.split import ByValue, Split


class Alternative(NamedTuple):
    split: Split
    table: Array  # for classes, with a column for each that the node has rows of
    score: float  # see `Candidate.own_score_name`
    refusal: Refusal | None  # why the rules do not try it
    ties: bool  # whether it is tried, and scores as well as the best

    @property
    def tried(self) -> bool:
        return self.refusal is None


def alternatives_of(candidate: Candidate, most: int) -> tuple[list[Alternative], int]:
    """The alternatives, and how many there are. Of very many, those near the best."""
    if candidate.split and candidate.split.groups_values:
        return _groupings(candidate, candidate.split, most)
    if not candidate.column.numeric or candidate.split is None:
        return [], 0
    lower, upper, tables, scores, tried = _midpoints(candidate, most)
    selection = candidate.expansion.selection
    splits = (
        threshold_split(selection, candidate.attribute, *each)
        for each in zip(lower, upper, strict=True)
    )
    numbers = candidate.cells.cells
    count = (
        len(np.unique(numbers[~np.isnan(numbers)]))
        - 1
        + (selection.policy.own_branch and candidate.missing > 0)
    )
    close = selection.too_close(np.array(lower), np.array(upper))
    return _judged(candidate, list(splits), tables, scores, tried, close), count


def _judged(
    candidate: Candidate,
    splits: list[Split],
    tables: Array,
    scores: Array,
    tried: Array,
    close: Array,
) -> list[Alternative]:
    """Each split with the rule, if any, by which it is not tried."""
    selection, numeric = candidate.expansion.selection, candidate.column.numeric
    least = np.broadcast_to(selection.least_rows(tables, numeric), len(tables)).tolist()
    small = ~selection.allowed(tables, numeric) & (selection.min_branch > 0)
    best = scores[splits.index(candidate.split)] if candidate.split in splits else np.nan
    ties = (tried & (np.abs(scores - best) <= candidate.expansion.tolerance)).tolist()
    found = []
    for at, split in enumerate(splits):
        refusal = None
        if not tried[at]:
            obstacle = Obstacle.CLOSE_VALUES if close[at] else Obstacle.SAME_CLASS
            obstacle = Obstacle.SMALL_BRANCHES if small[at] else obstacle
            refusal = Refusal((obstacle,), least[at], selection.closest_values)
        found.append(Alternative(split, tables[at], float(scores[at]), refusal, ties[at]))
    return found


def threshold_curve(candidate: Candidate) -> tuple[Array, Array]:
    """Every threshold that a numeric attribute tries, and its score."""
    lower, upper, _, scores, tried = map(np.array, _midpoints(candidate))
    return np.where(np.isnan(upper), lower, lower / 2 + upper / 2)[tried], scores[tried]


def _midpoints(
    candidate: Candidate, most: int | None = None
) -> tuple[list[float], list[float], Array, Array, Array]:
    """For each: the values beside it, its table, its score, and whether it is tried.

    With `most`, that many around the best, including any that the rules do not try.
    """
    expansion, numbers = candidate.expansion, candidate.cells.cells[None]
    every = expansion.tree.settings.midpoints == "all"
    thresholds = Thresholds(numbers, expansion.selection, every, with_untried=most is not None)
    level = expansion.level.with_local_classes()
    _, cuts = next(thresholds.cuts(level))
    lower, upper = (thresholds.value(np.array(0), rank[:-1]) for rank in (cuts.lower, cuts.upper))
    tried = cuts.rank[:-1] > NO_CANDIDATE
    shown = np.flatnonzero(tried | ~np.isnan(upper))
    if most is not None:
        best = int(lower.searchsorted(candidate.threshold, "right"))
        shown = shown[max(0, min(best - most // 2, len(shown) - most)) :][:most]
    known, absent = cuts.tables(shown)
    tables = expansion.selection.table(known, absent)[
        ..., _in_use(level.counts[0], expansion.selection)
    ]
    scores = _scores(candidate, known, absent)
    return lower[shown].tolist(), upper[shown].tolist(), tables, scores, tried[shown]


def _groupings(candidate: Candidate, best: Split, most: int) -> tuple[list[Alternative], int]:
    selection, column = candidate.expansion.selection, candidate.column
    known, absent = candidate.counted(ByValue(candidate.attribute, column.name, column.domain))
    present = np.flatnonzero(known.any(1))
    tables, split_of = best.ways(present, known[present])
    lacking = None if absent is None else absent[None].repeat(len(tables), 0)
    rank, scores = selection.rank(tables, lacking, False), _scores(candidate, tables, lacking)
    scored = selection.table(tables, lacking)[..., _in_use(candidate.expansion.counts, selection)]
    distinct: dict[str, tuple[Split, int]] = {}  # with very many values, a way may come twice
    steps = (rank / (TIE * (candidate.expansion.unit or 1))).round()
    for way in np.sort(np.argsort(-steps, kind="stable")[:most]).tolist():
        split = split_of(way)
        distinct[split.branch_name(0)] = split, way
    splits, ways = map(list, zip(*distinct.values(), strict=True))
    tried, close = rank[ways] > NO_CANDIDATE, np.zeros(len(ways), bool)
    found = _judged(candidate, splits, scored[ways], scores[ways], tried, close)
    return found, len(found) if len(tables) <= most else len(tables)


def _in_use(summary: Array, selection: Selection) -> Array:
    """The columns of a node's tables, without the classes that it has no rows of."""
    return summary > 0 if selection.dataset.classes else np.ones(len(summary), bool)


def _scores(candidate: Candidate, known: Array, absent: Array | None) -> Array:
    expansion, selection = candidate.expansion, candidate.expansion.selection
    gain = selection.gain(known, absent)
    if selection.ratio_within_attribute:
        return selection.ratio(gain, known, absent)
    return expansion.impurity_after(gain) if expansion.criterion.lowest_wins else gain
