"""A scatter of two numeric attributes, cut into the tree's rectangles.

A target that is a number can take the second one's place. The leaves are then the fitted steps.
Each rectangle names its node, in `data-node`, so that a page can link the two.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from id3core.data.dataset import Column, Dataset
from id3core.errors import UserError
from id3core.explain.expansion import Candidate, Expansion
from id3core.explain.narration import where
from id3core.explain.node_state import State
from id3core.explain.targets import words_for
from id3core.explain.tree_notes import overruled
from id3core.learn.measures import TINY
from id3core.learn.tree import Tree
from id3core.render.colours import ACCENT, INK
from id3core.render.diagram import shown_as_leaf
from id3core.render.html import notes_panel
from id3core.render.plots import Plot, span
from id3core.render.targets import looks_for
from id3core.words import listed

MOST_POINTS = 400
MOST_REGIONS = 200
MOST_NAMES = 40


class Plane(NamedTuple):
    """The columns on the two axes, by their positions in `axes_of`."""

    across: int
    up: int


def axes_of(dataset: Dataset) -> tuple[Column, ...]:
    return (*dataset.attributes, dataset.target)


def numbers_of(dataset: Dataset) -> list[int]:
    """The columns that can be an axis."""
    return [index for index, column in enumerate(axes_of(dataset)) if column.numeric]


def plane_named(tree: Tree, names: Sequence[str]) -> Plane:
    """With no names, the pair that shows the most."""
    dataset, numeric = tree.dataset, numbers_of(tree.dataset)
    if len(numeric) < 2:
        raise UserError(f"A scatter needs two numeric columns, and this has {len(numeric)}.")
    if not names:
        return plane_of(tree) or Plane(*numeric[:2])
    target = len(dataset.attributes)
    axes = [target if name == dataset.target.name else dataset.index(name) for name in names]
    if len(axes) != 2 or len(set(axes) & set(numeric)) != 2:
        choices = listed([axes_of(dataset)[index].name for index in numeric])
        raise UserError(f"A scatter needs two different numeric columns, out of {choices}.")
    return Plane(*sorted(axes, key=lambda axis: axis == target))  # the target goes upwards


def plane_of(tree: Tree) -> Plane | None:
    """The two numeric attributes that divide the most rows, if the tree cuts any number."""
    numeric = np.array(numbers_of(tree.dataset), np.intp)
    splits = (tree.attribute >= 0) & ~np.isnan(tree.threshold)
    divided = np.zeros(len(tree.dataset.attributes) + 1)
    np.add.at(divided, tree.attribute[splits], tree.sizes[splits])
    if len(numeric) < 2 or not divided.any():
        return None
    divided[-1] = TINY  # the target shows more than an attribute that is never cut
    return Plane(*sorted(numeric[np.argsort(-divided[numeric], kind="stable")[:2]].tolist()))


def _shows_steps(tree: Tree, plane: Plane) -> bool:
    return plane.up == len(tree.dataset.attributes)


def _cuts(tree: Tree, plane: Plane, node: int) -> bool:
    """Whether a split is a line across the plane."""
    return tree.attribute[node] in plane and not np.isnan(tree.threshold[node])


def top_above(tree: Tree, plane: Plane, node: int) -> int:
    """The highest node from which this one is reached by cuts in the plane alone."""
    while node and _cuts(tree, plane, int(tree.parent[node])):
        node = int(tree.parent[node])
    return node


def tops(tree: Tree, plane: Plane) -> list[int]:
    """The nodes from which a run of cuts in the plane starts, or else just the root."""
    cuts = np.isin(tree.attribute, plane) & ~np.isnan(tree.threshold)
    cuts[1:] &= ~cuts[tree.parent[1:]]
    return np.flatnonzero(cuts)[:MOST_REGIONS].tolist() or [0]


def region_names(tree: Tree, plane: Plane, top: int) -> dict[int, str]:
    """R1, R2 and so on, for the leaves that have a rectangle, from left to right."""
    leaves, waiting = [], [top]
    while waiting:
        if tree.is_leaf(node := waiting.pop()):
            leaves.append(node)
        elif _cuts(tree, plane, node):
            waiting += [child for child in tree.children(node)[::-1] if tree.branch[child] < 2]
    few = 1 < len(leaves) <= MOST_NAMES and not _shows_steps(tree, plane)
    return {leaf: f"R{number}" for number, leaf in enumerate(leaves, 1)} if few else {}


def regions_panel(
    top: Expansion,
    plane: Plane,
    state: Callable[[int], State] = lambda node: "decided",
    current: int | None = None,
    trying: Candidate | None = None,
    height: int = 300,
    names: Mapping[int, str] | None = None,
) -> Markup:
    """The rows at `top`, and the cuts below it that `state` says are made.

    The `current` node's rectangle is outlined, and the cut that it is `trying` is dashed.
    """
    plot, note = _plot(top, plane, state, current, trying, height, names or {})
    return Markup(plot.html(_description(plot))) + notes_panel([note] if note else [])


def regions_svg(tree: Tree, plane: Plane, top: int | None = None) -> str:
    """The finished tree's scatter as a file, with the path to each rectangle."""
    top = tops(tree, plane)[0] if top is None else top
    names = region_names(tree, plane, top)
    plot, note = _plot(Expansion(tree, top), plane, lambda node: "decided", None, None, 300, names)
    leaf_name = words_for(tree.dataset).leaf_name
    paths = [
        f"{name}: {leaf_name(tree, leaf)}, where {where(tree, leaf, most=8)}"
        for leaf, name in names.items()
    ]
    return plot.svg_file(_description(plot), [overruled(tree), note, *paths])


def _plot(
    top: Expansion,
    plane: Plane,
    state: Callable[[int], State],
    current: int | None,
    trying: Candidate | None,
    height: int,
    names: Mapping[int, str],
) -> tuple[Plot, str]:
    """The plot, and a note of whatever it leaves out."""
    tree, dataset = top.tree, top.tree.dataset
    axes = [axes_of(dataset)[index] for index in plane]
    looks, as_steps = looks_for(dataset), _shows_steps(tree, plane)
    rows = top.rows[np.linspace(0, len(top.rows) - 1, min(len(top.rows), MOST_POINTS)).astype(int)]
    x, y = (axis.cells[rows] for axis in axes)
    heights = np.append(y, tree.label[top.node]) if as_steps else y
    plot = Plot(axes[0].name, span(x), axes[1].name, span(heights), width=380, height=height)

    boxes = {top.node: np.array([plot.x_limits, plot.y_limits])}
    waiting, cuts, ends, uncut = [top.node], [], [], False
    for node in waiting:  # breadth first, as children join the end of the list
        box, now = boxes[node], state(node)
        fill = "transparent"
        if shown_as_leaf(tree, node, now):
            fill = looks.region_fill(tree, node, is_leaf=True)
        elif now == "decided" and (not _cuts(tree, plane, node) or len(boxes) > MOST_REGIONS):
            fill, uncut = looks.region_fill(tree, node, is_leaf=False), True
        elif now == "decided":
            axis, threshold = plane.index(tree.attribute[node]), tree.threshold[node]
            cuts.append(_side(box, axis, slice(None), threshold))
            for side, child in enumerate(tree.children(node)):
                if tree.branch[child] == side < 2:  # rows with a missing value have no place here
                    boxes[child] = _side(box, axis, 1 - side, threshold)
                    waiting.append(child)
        if tree.parent[waiting[-1]] != node:  # it was not cut
            ends.append(node)
        plot.box(box[0], box[1], "transparent" if as_steps else fill, node=node)
    for cut in [] if as_steps else cuts:
        plot.line(cut[0], cut[1], INK, width=2 if len(cuts) <= MOST_NAMES else 0.5)
    if current in boxes:
        box = boxes[current]
        plot.box(box[0], box[1], "none", ACCENT)
        for axis, column in enumerate(axes):
            if trying and trying.possible and trying.neighbours and trying.name == column.name:
                cut = _side(box, axis, slice(None), trying.threshold)
                plot.line(cut[0], cut[1], ACCENT, dashed=True)
    known = ~np.isnan(x + y)
    looks.draw_rows(plot, tree, x[known], y[known], dataset.target.cells[rows][known])
    if as_steps:
        ends.sort(key=lambda node: tuple(boxes[node][0]))
        across = np.ravel([boxes[node][0] for node in ends])
        plot.line(across, tree.label[ends].repeat(2), INK, "the tree's prediction")
    # The large rectangles go first, so that a small one's name does not take their corners.
    for node in sorted(names.keys() & boxes.keys(), key=lambda node: -np.diff(boxes[node]).prod()):
        plot.label(boxes[node][0], boxes[node][1], names[node])

    notes = []
    if top.node:
        notes.append(f"Only the rows of the branch {tree.condition(top.node)}.")
    if len(rows) < len(top.rows):
        notes.append(f"A sample of {len(rows):,} of the {len(top.rows):,} rows.")
    if not known.all():
        notes.append("Rows with a missing value in one of the two attributes are not drawn.")
    if uncut:
        notes.append(looks.UNFINISHED)
    return plot, " ".join(notes)


def _side(box: np.ndarray, axis: int, edge: int | slice, threshold: float) -> np.ndarray:
    """The box with an edge moved to the threshold. Moving both leaves just the cut."""
    moved = box.copy()
    moved[axis, edge] = np.clip(threshold, *box[axis])
    return moved


def _description(plot: Plot) -> str:
    return f"The rows by {plot.x_title} and {plot.y_title}, divided as the tree divides them."
