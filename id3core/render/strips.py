"""What the small pictures of a candidate share: its rows, in a line of groups."""

from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from id3core.data.dataset import Array
from id3core.explain.expansion import Candidate

MOST_BRANCHES = 6  # further branches share the last group
BINS = 12  # along a number whose threshold is not yet known
MOST_BINNED = 2_000  # rows; a sample gives the same picture


class Strip(NamedTuple):
    groups: list[tuple[str, float, Markup]]  # each one's label, size and marks
    look: str = ""  # a class of pictures.css

    @property
    def letters(self) -> int:
        return sum(len(label) for label, _, _ in self.groups)


def branch_groups(candidate: Candidate) -> tuple[list[str], Array]:
    """The labels of the groups, and each branch's group. The smallest of many share the last."""
    sizes = candidate.branch_sizes
    if len(sizes) <= MOST_BRANCHES:
        return [candidate.branch_label(line) for line in range(len(sizes))], np.arange(len(sizes))
    shown = np.sort(np.argsort(-sizes, kind="stable")[: MOST_BRANCHES - 1])
    group = np.full(len(sizes), len(shown))
    group[shown] = np.arange(len(shown))
    labels = [*map(candidate.branch_label, shown.tolist()), f"{len(sizes) - len(shown):,} more"]
    return labels, group


def bins(candidate: Candidate) -> tuple[list[str], Array, Array]:
    """Groups that do not show its split: their labels, some rows, and each row's group."""
    column = candidate.cells
    known = np.flatnonzero(~column.missing)
    known = known[:: len(known) // MOST_BINNED + 1]
    values, groups = np.unique(column.cells[known], return_inverse=True)
    if len(values) > BINS:
        groups = groups * BINS // len(values)
    labels = [""] * (groups.max() + 1)
    if column.numeric:
        labels[0], labels[-1] = "low", "high"
    elif len(values) <= BINS:
        labels = [column.domain[value] for value in values]
    return labels, known, groups
