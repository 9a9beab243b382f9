"""Scores against tree size and against training rows, as plots and as their numbers."""

import numpy as np

from id3core.data.dataset import Array
from id3core.formula import PLACES, places_for, rounded
from id3core.learn.evaluation.curves import Curve, SizeCurves
from id3core.learn.evaluation.evaluate import Evaluation
from id3core.learn.target import CLASSES, NUMBERS, Target
from id3core.render.class_scores import percent
from id3core.render.colours import class_colour
from id3core.render.plots import Plot, span
from id3core.render.tables import TextTable

TRAINING, TEST = class_colour(0), class_colour(1)
MOST_DOTS = 30
MOST_PREDICTIONS = 1_000  # in a plot
WIDTH, HEIGHT = 480, 225


class _Accuracy:
    name, title, scale = "accuracy", "accuracy, %", 100
    improves, worsens, improving = "rises", "falls", "rising"

    def limits(self, scores: Array) -> tuple[float, float]:
        return max(0, 5 * np.ceil(20 * scores.min()) - 7), 101

    def best(self, scores: Array) -> int:
        return int(scores.argmax())

    def text(self, score: float, curve: Curve) -> str:
        return percent(score)


class _RootMeanSquaredError(_Accuracy):
    name, title, scale = "RMSE", "RMSE", 1
    improves, worsens, improving = "falls", "rises", "falling"

    def limits(self, scores: Array) -> tuple[float, float]:
        return 0, 1.05 * scores.max() or 1

    def best(self, scores: Array) -> int:
        return int(scores.argmin())

    def text(self, score: float, curve: Curve) -> str:
        return rounded(score, places_for(curve.test.max(), PLACES))


_SCORES = {CLASSES.name: _Accuracy(), NUMBERS.name: _RootMeanSquaredError()}


def _axes(x_title: str, curves: list[Curve], target: Target) -> Plot:
    score, largest = _SCORES[target.name], max(curve.size.max() for curve in curves)
    limits = score.limits(np.concatenate([[*curve.training, *curve.test] for curve in curves]))
    # An axis to five at least has no tick at half a node.
    return Plot(x_title, (0, max(largest * 1.03, 5)), score.title, limits, WIDTH, HEIGHT)


def _draw(plot: Plot, curve: Curve, target: Target, suffix: str = "", dashed: bool = False) -> None:
    lines = ("Training", curve.training, TRAINING), ("Test", curve.test, TEST)
    for shape, (name, scores, colour) in enumerate(lines):
        heights = _SCORES[target.name].scale * scores
        plot.line(curve.size, heights, colour, name + suffix, dashed)
        marked = slice(-1 if dashed or len(scores) > MOST_DOTS else 0, None)
        plot.dots(curve.size[marked], heights[marked], colour, shape=shape)


def size_plot(curves: SizeCurves) -> str:
    growing, pruning, target = curves
    plot = _axes("nodes in the tree", [growing, pruning] if pruning else [growing], target)
    _draw(plot, growing, target, ", growing" if pruning else "")
    if pruning:
        _draw(plot, pruning, target, ", pruning", dashed=True)
    name = _SCORES[target.name].name
    return plot.html(f"Training and test {name} against tree size. The table has its main points.")


def learning_plot(curve: Curve, target: Target) -> str:
    plot = _axes("training rows", [curve], target)
    _draw(plot, curve, target)
    name = _SCORES[target.name].name
    return plot.html(f"Training and test {name} against training rows. The table has its points.")


def _point(curve: Curve, index: int, target: Target) -> list[str]:
    size, text = f"{curve.size[index]:,.1f}".removesuffix(".0"), _SCORES[target.name].text
    return [size, text(curve.training[index], curve), text(curve.test[index], curve)]


def size_table(curves: SizeCurves) -> TextTable:
    growing, pruning, target = curves
    score = _SCORES[target.name]
    rows = [
        ["Only the root", *_point(growing, 0, target)],
        [f"Best test {score.name}", *_point(growing, score.best(growing.test), target)],
        ["Before pruning" if pruning else "Fully grown", *_point(growing, -1, target)],
    ]
    rows += [["After pruning", *_point(pruning, -1, target)]] if pruning else []
    return TextTable(["Tree", "Nodes", "Training", "Test"], rows)


def size_note(target: Target) -> str:
    score = _SCORES[target.name]
    return (
        f"Splits are added one level at a time. Where training {score.name} {score.improves} and "
        f"test {score.name} {score.worsens}, the tree is overfitting. The test rows are not used "
        "to choose the tree."
    )


def learning_table(curve: Curve, target: Target) -> TextTable:
    whole = curve._replace(size=curve.size.round())
    rows = [_point(whole, index, target) for index in range(len(curve.size))]
    return TextTable(["Training rows", "Training", "Test"], rows)


def learning_note(target: Target) -> str:
    score = _SCORES[target.name]
    return (
        f"The same test rows, with more and more of the training rows. If test {score.name} is "
        f"still {score.improving} at the end, more data may help."
    )


def prediction_plot(evaluation: Evaluation) -> str:
    """Predicted numbers against the actual ones."""
    rows = len(evaluation.rows)
    shown = np.linspace(0, rows - 1, min(rows, MOST_PREDICTIONS)).astype(np.intp)
    actual, predicted = evaluation.actual[shown], evaluation.predicted[shown]
    name, limits = evaluation.experiment.dataset.target.name, span([actual, predicted])
    plot = Plot(f"actual {name}", limits, "predicted", limits, WIDTH, HEIGHT)
    some = f"{len(shown):,} of the {rows:,} test rows" if len(shown) < rows else "A test row"
    plot.dots(actual, predicted, TEST, some)
    plot.line(limits, limits, "currentColor", "No error", dashed=True)
    return plot.html(f"Predicted against actual {name}, for the test rows.")
