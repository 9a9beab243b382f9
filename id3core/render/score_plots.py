"""Accuracy against tree size and against training rows, as plots and as their numbers."""

import numpy as np

from id3core.learn.evaluation.curves import Curve, SizeCurves
from id3core.render.colours import class_colour
from id3core.render.plots import Plot
from id3core.render.scores import percent
from id3core.render.tables import TextTable

TRAINING, TEST = class_colour(0), class_colour(1)
MOST_DOTS = 30


def _axes(x_title: str, curves: list[Curve]) -> Plot:
    largest = max(curve.size.max() for curve in curves)
    lowest = min(min(curve.training.min(), curve.test.min()) for curve in curves)
    floor = max(0, 5 * np.ceil(20 * lowest) - 7)
    # An axis to five at least has no tick at half a node.
    return Plot(x_title, (0, max(largest * 1.03, 5)), "accuracy, %", (floor, 101), 480, 225)


def _draw(plot: Plot, curve: Curve, suffix: str = "", dashed: bool = False) -> None:
    lines = ("Training", curve.training, TRAINING), ("Test", curve.test, TEST)
    for shape, (name, accuracy, colour) in enumerate(lines):
        plot.line(curve.size, 100 * accuracy, colour, name + suffix, dashed)
        marked = slice(-1 if dashed or len(accuracy) > MOST_DOTS else 0, None)
        plot.dots(curve.size[marked], 100 * accuracy[marked], colour, shape=shape)


def size_plot(curves: SizeCurves) -> str:
    plot = _axes("nodes in the tree", [curve for curve in curves if curve])
    _draw(plot, curves.growing, ", growing" if curves.pruning else "")
    if curves.pruning:
        _draw(plot, curves.pruning, ", pruning", dashed=True)
    return plot.html("Training and test accuracy against tree size. The table has its main points.")


def learning_plot(curve: Curve) -> str:
    plot = _axes("training rows", [curve])
    _draw(plot, curve)
    return plot.html("Training and test accuracy against training rows. The table has its points.")


def _point(curve: Curve, index: int) -> list[str]:
    size = f"{curve.size[index]:,.1f}".removesuffix(".0")
    return [size, percent(curve.training[index]), percent(curve.test[index])]


def size_table(curves: SizeCurves) -> TextTable:
    growing = curves.growing
    rows = [
        ["Only the root", *_point(growing, 0)],
        ["Best test accuracy", *_point(growing, int(growing.test.argmax()))],
        ["Before pruning" if curves.pruning else "Fully grown", *_point(growing, -1)],
    ]
    rows += [["After pruning", *_point(curves.pruning, -1)]] if curves.pruning else []
    return TextTable(["Tree", "Nodes", "Training", "Test"], rows)


def learning_table(curve: Curve) -> TextTable:
    whole = curve._replace(size=curve.size.round())
    rows = [_point(whole, index) for index in range(len(curve.size))]
    return TextTable(["Training rows", "Training", "Test"], rows)
