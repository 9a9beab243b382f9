"""A node's rows on a number line, and the lines of its branches under it, on the same scale."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from id3core.data.dataset import Array
from id3core.explain.expansion import Candidate, Expansion
from id3core.explain.values import Values
from id3core.formula import rounded
from id3core.render.html import macro
from id3core.render.shades import shades
from id3core.render.strips import Strip, bins, branch_groups
from id3core.words import counted

MOST_DOTS = 120  # on a line; of more rows, an even sample is drawn
MOST_IN_STRIP = 48
FEW_DOTS = 20
_PLACES_ON_LINE = 36


class Dot(NamedTuple):
    row: int
    colour: str
    across: float  # percent
    height: int  # how many dots are under it


@dataclass(frozen=True)
class Lane:
    """The rows of a node or of one branch."""

    label: str
    dots: list[Dot]
    rows: str = ""  # this and the rest are empty if it has none
    mean: str = ""
    spread: str = ""
    mean_at: float = 0  # percent
    band: tuple[float, float] = (0, 0)  # one standard deviation on each side of the mean


class _Scale:
    """Where each of a node's values goes, and which of its rows are drawn."""

    def __init__(self, expansion: Expansion, most: int = MOST_DOTS) -> None:
        self.expansion, self.values = expansion, Values.at(expansion)
        numbers = self.values.numbers
        self.drawn = _even_sample(numbers, most)
        self.ends = (float(numbers.min()), float(numbers.max())) if len(numbers) else (0.0, 0.0)

    def at(self, numbers: Array | list[float]) -> Array:
        if self.ends[0] == self.ends[1]:
            return np.full(len(numbers), 50.0)
        return np.interp(numbers, self.ends, (0, 100)).round(1)

    def dots(self, rows: Array) -> list[Dot]:
        """The rows must be in order of value."""
        numbers = self.values.numbers[rows]
        across = self.at(numbers)
        place = across * _PLACES_ON_LINE // 100
        height = np.arange(len(rows)) - place.searchsorted(place)
        colours = shades(self.expansion.tree, numbers)
        return list(map(Dot, rows.tolist(), colours, across.tolist(), height.tolist()))

    def lane(self, label: str, wanted: Array, places: int) -> Lane:
        if not wanted.any():
            return Lane(label, [])
        values, expansion = self.values.take(wanted), self.expansion
        drawn = self.drawn[wanted[self.drawn]]
        if not len(drawn):  # the sample has missed a small branch
            drawn = np.flatnonzero(wanted)[_even_sample(values.numbers, 1)]
        mean, deviation = values.mean, values.deviation
        low, middle, high = self.at([mean - deviation, mean, mean + deviation]).tolist()
        spread = float(expansion.criterion.impurity(values.summary))
        return Lane(
            label,
            self.dots(drawn),
            counted(values.size, "row"),
            self.values.text(mean, places),
            rounded(spread, expansion.places(places)),
            middle,
            (low, high),
        )

    def axis(self, places: int) -> dict[str, object]:
        rows, expansion = len(self.values.numbers), self.expansion
        low, high = (self.values.text(end, places) for end in self.ends)
        each = "Each dot is one row."
        if len(self.drawn) < rows:
            each = f"The dots are a sample of the {rows:,} rows."
        if self.values.weights is not None:
            each += " They do not show the weights."
        return {
            "name": expansion.tree.dataset.target.name,
            "ends": (low, high) if self.ends[0] < self.ends[1] else ("", ""),
            "size": "large" if rows <= FEW_DOTS else "medium" if rows <= 60 else "small",
            "each": each,
            "is_plain": len(self.drawn) == rows and self.values.weights is None,
            "symbol": expansion.criterion.symbol,
        }


def _even_sample(numbers: Array, most: int) -> Array:
    """Positions in order of value, from the lowest to the highest."""
    order = np.argsort(numbers, kind="stable")
    if len(order) <= most:
        return order
    return order[np.linspace(0, len(order) - 1, most).astype(np.intp)]


def node_picture(expansion: Expansion, places: int, shows: str) -> Markup:
    """The node alone, with what it `shows`: "rows", "counts", "impurity" or "leaf"."""
    scale, tree = _Scale(expansion), expansion.tree
    lane = scale.lane("", np.ones(len(expansion.rows), bool), places)
    label = tree.label[expansion.node : expansion.node + 1]
    source = scale.values if lane.rows else Values.at(Expansion(tree, tree.parent[expansion.node]))
    leaf = shades(tree, label)[0], source.text(label[0], places)
    return macro("number_line.html", "node", lane, scale.axis(places), shows, leaf)


def split_picture(candidate: Candidate, places: int, scored: bool = True) -> Markup:
    """The node above its branches. Until it is `scored`, there are only the rows."""
    scale, lines = _Scale(candidate.expansion), candidate.line_of_each_row
    labels, group_of_line = branch_groups(candidate)
    groups = np.append(group_of_line, -1)[lines]
    lanes = []
    # Where to cut a number, or how to group the values, is part of the answer.
    if scored or candidate.title == candidate.name:
        lanes = [scale.lane(label, groups == at, places) for at, label in enumerate(labels)]
    return macro(
        "number_line.html",
        "split",
        scale.lane("All", lines >= 0, places),
        scale.axis(places),
        question=candidate.title if scored else candidate.name,
        lanes=lanes,
        merged=len(labels) < len(group_of_line),
        scored=scored,
        left_out=counted(candidate.left_out, "row") if candidate.left_out else "",
    )


def strip(candidate: Candidate) -> Strip:
    labels, group_of_line = branch_groups(candidate)
    lines = candidate.line_of_each_row
    rows = np.flatnonzero(lines >= 0)
    return _strip(candidate.expansion, labels, rows, group_of_line[lines[rows]])


def binned_strip(candidate: Candidate) -> Strip:
    return _strip(candidate.expansion, *bins(candidate))


def _strip(expansion: Expansion, labels: list[str], rows: Array, groups: Array) -> Strip:
    """Each group's dots go from left to right in order, and are as high as their values."""
    scale, parts = _Scale(expansion, most=0), []
    for group, label in enumerate(labels):
        own = rows[groups == group]
        if len(own):
            most = max(2, MOST_IN_STRIP * len(own) // len(rows))
            dots = scale.dots(own[_even_sample(scale.values.numbers[own], most)])
            size = float(scale.values.each_weight[own].sum())
            parts.append((label, size, macro("number_line.html", "rising", dots)))
    return Strip(parts, "rising")
