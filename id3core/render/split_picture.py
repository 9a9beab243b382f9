"""A node's rows as marks, and how a split divides them: purity is seen before it is read."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from id3core.data.dataset import MISSING_TEXT, Array, number_text
from id3core.explain.class_words import class_counts, count_of
from id3core.explain.expansion import Candidate, Expansion
from id3core.formula import rounded
from id3core.render.html import macro
from id3core.render.plots import ticks
from id3core.render.strips import Strip, bins, branch_groups
from id3core.words import amount, counted

MOST_MARKS = 160  # past this, a mark stands for several rows
MOST_NAMED = 20  # up to this many rows, each mark bears its row's name
MOST_CLASSES = 12  # further classes share one grey
OTHERS = -1
_PLACES_ON_LINE = 48


class Marks(NamedTuple):
    """The marks of one class in one heap."""

    colour: int
    names: Sequence[str]  # one for each whole mark; empty if the marks are too small to name
    part: int = 0  # percent of one more mark, as when counts are fractional


@dataclass(frozen=True)
class Heap:
    """The rows of a node or of one branch."""

    label: str
    marks: list[Marks]
    counts: str
    tally: list[tuple[int, str]]  # the same in less room: each class with its count
    impurity: str
    mixed: float  # the impurity, as a percentage of the most that it could be


def node_picture(expansion: Expansion, places: int, shows: str) -> Markup:
    """The node alone, with what it `shows`: "rows", "counts", "impurity" or "leaf"."""
    rows = [expansion.rows] if _nameable(expansion, expansion.counts[None]) else None
    (heap,) = _heaps(expansion, [""], expansion.counts[None], rows, places)
    tree = expansion.tree
    label = tree.dataset.colour_of(tree.label[expansion.node])
    return macro(
        "split.html",
        "node",
        heap,
        _scale(expansion),
        shows,
        key=_key(expansion),
        leaf=(label, tree.class_name(expansion.node) or "no class"),
        most=rounded(_most_impurity(expansion), places).rstrip("0").rstrip("."),
    )


def split_picture(
    candidate: Candidate, places: int, scored: bool = True, measured: bool = True
) -> Markup:
    """The node above its branches. Until it is `scored`, there is only what one could count.

    The node's own impurity is there too, if it is `measured`.
    """
    expansion = candidate.expansion
    labels, table = largest_branches(candidate)
    rows = None
    if len(table) == len(candidate.table) and _nameable(expansion, table):
        rows = candidate.rows_by_branch(len(table), MOST_NAMED)
        rows = rows if list(map(len, rows)) == table.sum(1).tolist() else None
    whole = [expansion.rows] if rows else None
    (parent,) = _heaps(expansion, [""], table.sum(0)[None], whole, places)
    numeric = not np.isnan(candidate.threshold)
    plain = candidate.title == candidate.name
    return macro(
        "split.html",
        "split",
        parent,
        _scale(expansion),
        question=candidate.title if scored else candidate.name,
        # Where to cut a number, or how to group the values, is part of the answer.
        branches=_heaps(expansion, labels, table, rows, places) if scored or plain else [],
        left_out=counted(candidate.left_out, "row") if candidate.left_out else "",
        merged=len(table) < len(candidate.table),
        line=_number_line(candidate) if numeric and not rows else None,
        in_order=_in_order(candidate) if numeric and rows else [],
        scored=scored,
        remaining=_remaining(candidate) if scored else 0,
        key=_key(expansion),
        measured=measured,
    )


def largest_branches(candidate: Candidate) -> tuple[list[str], Array]:
    """Their labels and counts. Of many branches, the smallest are added together."""
    labels, group = branch_groups(candidate)
    table = np.zeros_like(candidate.table[: len(labels)])
    np.add.at(table, group, candidate.table)
    return labels, table


def strip(candidate: Candidate) -> Strip:
    return _strip(candidate.expansion, *largest_branches(candidate))


def binned_strip(candidate: Candidate) -> Strip:
    expansion, (labels, rows, groups) = candidate.expansion, bins(candidate)
    return _strip(expansion, labels, expansion.level.take(rows).summaries(groups, len(labels)))


def _strip(expansion: Expansion, labels: list[str], table: Array) -> Strip:
    """If there are few enough rows, each has a mark. Otherwise each class has a bar."""
    countable = expansion.size <= MOST_NAMED and not (table % 1).any()
    groups = []
    for label, counts in zip(labels, table, strict=True):
        if size := float(counts.sum()):
            marks = macro("split.html", "group", by_colour(expansion, counts), size, countable)
            groups.append((label, size, marks))
    return Strip(groups, "" if countable else "bars")


def _by_class(counts: Array) -> list[tuple[int, float]]:
    present = np.flatnonzero(counts)
    kept = np.sort(present[np.argsort(-counts[present], kind="stable")[:MOST_CLASSES]])
    parts = list(zip(kept.tolist(), counts[kept].tolist(), strict=True))
    if len(kept) < len(present):
        parts.append((OTHERS, float(counts.sum() - counts[kept].sum())))
    return parts


def by_colour(expansion: Expansion, counts: Array) -> list[tuple[int, float]]:
    return [(expansion.tree.dataset.colour_of(index), count) for index, count in _by_class(counts)]


def _key(expansion: Expansion) -> list[tuple[int, str, str]]:
    """Each colour at this node, with its class and its rows."""
    dataset = expansion.tree.dataset
    return [
        (dataset.colour_of(at), "others" if at == OTHERS else dataset.classes[at], amount(count))
        for at, count in _by_class(expansion.counts)
    ]


def _rows_per_mark(expansion: Expansion) -> float:
    if expansion.size <= MOST_MARKS and (expansion.size >= 2 or len(expansion.rows) <= 4):
        return 1
    return ticks(0, expansion.size, about=MOST_MARKS * 3 // 4)[1]


def _nameable(expansion: Expansion, table: Array) -> bool:
    """Whether each row is exactly one mark, with a name that fits on it."""
    dataset, rows = expansion.tree.dataset, expansion.rows
    if len(rows) > MOST_NAMED or (table % 1).any():
        return False
    once_each = np.bincount(dataset.target.cells[rows], minlength=table.shape[1])
    short = all(len(dataset.row_labels.text(row)) <= 3 for row in rows)
    return short and np.array_equal(once_each, table.sum(0))


def _scale(expansion: Expansion) -> dict[str, str]:
    unit = _rows_per_mark(expansion)
    marks = expansion.size / unit
    return {
        "size": "large" if marks <= MOST_NAMED else "medium" if marks <= 60 else "small",
        "unit": "one row" if unit == 1 else counted(unit, "row"),
        "measure": expansion.criterion.impurity_name,
    }


def _most_impurity(expansion: Expansion) -> float:
    classes = max(2, int(np.count_nonzero(expansion.counts)))
    return float(expansion.criterion.impurity(np.ones(classes)))


def _heaps(
    expansion: Expansion, labels: list[str], table: Array, rows: list[Array] | None, places: int
) -> list[Heap]:
    dataset, unit = expansion.tree.dataset, _rows_per_mark(expansion)
    impurities, most = expansion.criterion.impurity(table).tolist(), _most_impurity(expansion)
    heaps = []
    for branch, (label, counts, impurity) in enumerate(zip(labels, table, impurities, strict=True)):
        marks = []
        for index, count in _by_class(counts):
            whole, part = divmod(round(count / unit, 6), 1)
            names = [""] * int(whole)
            if rows and index != OTHERS:
                own = rows[branch][dataset.target.cells[rows[branch]] == index]
                names = [dataset.row_labels.text(row) for row in own]
            marks.append(Marks(dataset.colour_of(index), names, ceil(100 * part)))
        described = class_counts(expansion.tree, counts)
        if len(marks) == 2:  # shorter, as in the tree's own nodes
            described = ", ".join(
                count_of(count, dataset.classes[index]) for index, count in _by_class(counts)
            )
        tally = [(colour, amount(count)) for colour, count in by_colour(expansion, counts)]
        shown = rounded(impurity, places) if marks else ""
        heaps.append(Heap(label, marks, described, tally, shown, round(100 * impurity / most, 1)))
    return heaps


def _remaining(candidate: Candidate) -> float:
    """The remainder, as a percentage of the impurity before the split."""
    before = candidate.impurity
    return round(100 * candidate.remainder / before, 1) if before else 100


def _in_order(candidate: Candidate) -> list[tuple[int, str, str, bool]]:
    """A few rows, sorted: each one's colour, name and value, and if the cut precedes it."""
    dataset, column = candidate.expansion.tree.dataset, candidate.column
    rows = candidate.expansion.rows
    rows = rows[np.argsort(column.cells[rows], kind="stable")]
    cut = np.count_nonzero(column.cells[rows] <= candidate.threshold)
    return [
        (
            dataset.colour_of(dataset.target.cells[row]),
            dataset.row_labels.text(row),
            f"{column.cells[row]:.5g}".replace("nan", MISSING_TEXT),
            at == cut,
        )
        for at, row in enumerate(rows)
    ]


def _number_line(candidate: Candidate) -> dict[str, object]:
    """Many rows in order of value, stacked where they are close, and where the cut falls."""
    expansion, cells = candidate.expansion, candidate.column.cells
    dataset, rows = expansion.tree.dataset, expansion.rows
    rows = rows[~np.isnan(cells[rows])]
    low, high = float(cells[rows].min()), float(cells[rows].max())
    count = min(len(rows), ceil(expansion.size / _rows_per_mark(expansion)))
    rows = rows[np.linspace(0, len(rows) - 1, count).astype(np.intp)]
    rows = rows[np.argsort(cells[rows], kind="stable")]
    across = np.interp(cells[rows], (low, high), (0, 100))
    column = across * _PLACES_ON_LINE // 100
    height = np.arange(len(rows)) - column.searchsorted(column)
    classes = [dataset.colour_of(index) for index in dataset.target.cells[rows]]
    return {
        "marks": list(zip(classes, across.round(1).tolist(), height.tolist(), strict=True)),
        "tallest": max(1, int(height.max())),
        "low": number_text(float(f"{low:.6g}")),
        "high": number_text(float(f"{high:.6g}")),
        "cut": round(
            float(
                np.interp(
                    np.mean(candidate.neighbours or candidate.threshold), (low, high), (0, 100)
                )
            ),
            1,
        ),
    }
