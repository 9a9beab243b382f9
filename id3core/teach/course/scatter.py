"""The students as points in the plane, over the class that a tree or a forest predicts."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np
from markupsafe import Markup

from id3core.data.dataset import Array, Column, Dataset
from id3core.learn.tree import Tree
from id3core.render.colours import ACCENT, INK, class_colour
from id3core.render.plots import Plot, span
from id3core.teach.course import students

_LIMITS = np.array([span(students.STUDY, 0.03), span(students.SLEEP, 0.04)])
_RING = "m-7 0a7 7 0 1 0 14 0a7 7 0 1 0-14 0"
_TINT = "38"  # how strong a region's colour is, in hexadecimal


class _Scatter(Plot):
    def __init__(self) -> None:
        across, up = map(tuple, _LIMITS)
        super().__init__("Study, hours a week", across, "Sleep, hours a night", up, 400, 250)

    def shade(self, boxes: Sequence[Array], label: int) -> None:
        """All in one shape, so that no line shows between neighbours."""
        outlines = ("L".join(self._points(x[[0, 1, 1, 0]], y[[0, 0, 1, 1]])) for x, y in boxes)
        path = "".join(f"M{outline}z" for outline in outlines)
        self._add(f'fill="{class_colour(label)}{_TINT}"', path, "", "")

    def with_rows(self, rows: Dataset, wrong: Array | None, description: str) -> Markup:
        x, y = (column.cells for column in rows.attributes)
        for label, name in enumerate(rows.classes):
            own = rows.target.cells == label
            self.dots(x[own], y[own], class_colour(label), f"Pass: {name}", shape=label)
        if wrong is not None:
            rings = "".join(f"M{point}{_RING}" for point in self._points(x[wrong], y[wrong]))
            paint = f'fill="none" stroke="{INK}"'
            self._add(paint, rings, "wrong prediction", "m-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0")
        return Markup(self.html(f"{len(rows)} students by study and sleep. {description}"))


def points(rows: Dataset) -> Markup:
    return _Scatter().with_rows(rows, None, "Most who pass are at the top right.")


def with_tree(
    tree: Tree, rows: Dataset, ring_mistakes: bool = False, rule: Array | None = None
) -> Markup:
    """`rule` has the x and the y of the ends of a line that truly separates the classes."""
    plot, boxes, cuts = _Scatter(), {0: _LIMITS}, []
    for node in range(len(tree)):  # a parent comes before its children
        if tree.is_leaf(node):
            plot.shade([boxes[node]], tree.label[node])
            continue
        axis, threshold = tree.attribute[node], tree.threshold[node]
        low, high, cut = (boxes[node].copy() for _ in range(3))
        low[axis, 1] = high[axis, 0] = cut[axis] = threshold
        boxes.update(zip(tree.children(node), (low, high), strict=True))
        cuts.append(cut)
    for cut in cuts:
        plot.line(cut[0], cut[1], INK)
    if rule is not None:
        plot.line(rule[0], rule[1], ACCENT, "true rule", dashed=True)
    wrong = students.mistakes(tree, rows) if ring_mistakes else None
    regions = "one region" if tree.leaves == 1 else f"{tree.leaves} rectangles"
    return plot.with_rows(rows, wrong, f"The tree makes {regions}.")


def with_votes(trees: Sequence[Tree], rows: Dataset) -> Markup:
    """No tree changes its answer inside a cell of the grid that all their thresholds make."""
    xs, ys = _grid_lines(trees, 0), _grid_lines(trees, 1)
    middles = np.meshgrid((xs[1:] + xs[:-1]) / 2, (ys[1:] + ys[:-1]) / 2)
    cells = [Column(c.name, m.ravel()) for c, m in zip(rows.attributes, middles, strict=True)]
    labels = students.vote(trees, cells).reshape(middles[0].shape)
    plot = _Scatter()
    boxes: dict[int, list[Array]] = {0: [], 1: []}
    for up, line in enumerate(labels.tolist()):
        start = 0
        for label, run in groupby(line):
            end = start + len(list(run))
            boxes[label].append(np.array([xs[[start, end]], ys[up : up + 2]]))
            start = end
    for label, its_boxes in boxes.items():
        plot.shade(its_boxes, label)
    return plot.with_rows(rows, None, "The colour behind them is the class with the most votes.")


def _grid_lines(trees: Sequence[Tree], axis: int) -> Array:
    thresholds = [tree.threshold[tree.attribute == axis] for tree in trees]
    return np.unique(np.concatenate([_LIMITS[axis], *thresholds]))
