"""The choice of a tree's size by cross-validation: its curve, its tables and its calculation."""

import math
from typing import Any

import numpy as np

from id3core.formula import PLACES, Formula, Word, exact, places_apart, rounded
from id3core.learn.evaluation.sizing import SizeChoice
from id3core.learn.options import PRUNING_METHODS
from id3core.learn.target import CLASSES, NUMBERS
from id3core.render.formulas import formula_text
from id3core.render.plots import Plot, span
from id3core.render.score_plots import HEIGHT, TEST, TRAINING, WIDTH
from id3core.render.scores import cut_point_notes
from id3core.render.step_text import table_text
from id3core.render.tables import TextTable
from id3core.words import amount, capitalised, counted

BEST, SIMPLEST = "Lowest error", "One-standard-error rule"
CALCULATION = (
    "The standard error is the sample standard deviation of the folds' errors ÷ √(the number of "
    "folds). Each fold counts by its rows. If errors are equal, the smaller tree is chosen."
)
_ERRORS = {CLASSES.name: "error rate", NUMBERS.name: "mean squared error"}
_TALLEST = 20  # standard errors above the lowest; a taller plot would hide the error bars
_LABEL_LETTERS = 40  # that fit along the axis, with the spaces between labels
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def _power_of_ten(power: int) -> str:
    return f"10{str(power).translate(_RAISED)}"


def _short(value: float) -> str:
    """
    >>> _short(3), _short(0.25), _short(1.2e11), _short(3e-7)
    ('3', '0.25', '1.2×10¹¹', '3×10⁻⁷')
    """
    if not value or 1e-4 <= value < 1e6:
        return exact(value)
    digits, power = f"{value:.14e}".split("e")
    return f"{exact(float(digits))}×{_power_of_ten(int(power))}"


def setting_text(choice: SizeChoice, position: int) -> str:
    return f"{choice.limit.name} = {_short(choice.values[position])}"


class _Errors:
    """How the errors are printed. Squares are often huge or tiny, and then have another unit."""

    def __init__(self, choice: SizeChoice, places: int = PLACES) -> None:
        largest = choice.errors.max() or 1
        power = 0 if 0.01 <= largest < 1e5 else 3 * math.floor(math.log10(largest) / 3)
        self.unit, self.times = 10.0**power, f" × {_power_of_ten(power)}" if power else ""
        self.name = _ERRORS[choice.experiment.target.name]
        if power:
            self.name += f" ÷ {_power_of_ten(power)}"
        # Enough places to see which error is the lowest, and which is the first within the bound.
        errors, bound = choice.errors / self.unit, choice.bound / self.unit
        near_bound = errors[max(choice.simplest - 1, 0) : choice.simplest + 1]
        places = places_apart([*near_bound, bound], places)
        self.places = places_apart(sorted(errors)[:2], places)

    def text(self, error: float) -> str:
        return rounded(error / self.unit, self.places)


def full_table(choice: SizeChoice, places: int = PLACES) -> TextTable:
    errors = _Errors(choice, places)
    columns = choice.values, choice.leaves, choice.errors, choice.standard_errors
    rows = [
        [_short(value), amount(leaves), errors.text(error), errors.text(standard_error)]
        for value, leaves, error, standard_error in zip(*columns, strict=True)
    ]
    return TextTable(
        [choice.limit.title, "Leaves", capitalised(errors.name), "Standard error"], rows
    )


def table(choice: SizeChoice, places: int = PLACES) -> TextTable:
    """The two choices."""
    full, chosen = full_table(choice, places), {BEST: choice.best, SIMPLEST: choice.simplest}
    rows = [[name, *full.rows[position][:-1]] for name, position in chosen.items()]
    return TextTable(["Choice", *full.header[:-1]], rows)


def fold_table(choice: SizeChoice, places: int = PLACES) -> TextTable:
    """Where the lowest error and its standard deviation come from."""
    errors, best = _Errors(choice, places), choice.best
    folds = zip(choice.fold_rows, choice.fold_errors[:, best], strict=True)
    rows = [[str(k), amount(rows), errors.text(error)] for k, (rows, error) in enumerate(folds, 1)]
    total = ["All", amount(choice.fold_rows.sum()), errors.text(choice.errors[best])]
    heading = f"{capitalised(errors.name)}, at {setting_text(choice, best)}"
    return TextTable(["Fold", "Rows", heading], rows, total)


def formulas(choice: SizeChoice, places: int = PLACES) -> list[Formula]:
    text, best = _Errors(choice, places).text, choice.best
    error, standard_error = text(choice.errors[best]), text(choice.standard_errors[best])
    quotient = f"{text(choice.deviations[best])} ÷ √{len(choice.fold_rows)}"
    return [
        Formula((Word("Standard error"),), (((quotient,),),), standard_error),
        Formula((Word("Bound"),), (((error,), (f"+ {standard_error}",)),), text(choice.bound)),
    ]


def rule(choice: SizeChoice, places: int = PLACES) -> str:
    errors = _Errors(choice, places)
    return (
        f"The rule takes the smallest tree whose error is at most {errors.text(choice.bound)}"
        f"{errors.times}: the lowest error plus its standard error."
    )


def notes(choice: SizeChoice) -> list[str]:
    experiment, folds = choice.experiment, len(choice.fold_rows)
    rows = counted(len(experiment.dataset), "training row" if choice.rows_apart else "row")
    notes = [
        f"Each error is from {folds}-fold cross-validation on the {rows}. Leaves are those of the "
        "tree that is grown on all of them."
    ]
    if choice.possible > len(choice.values):
        notes.append(f"Only {len(choice.values)} of {choice.possible:,} possible sizes were tried.")
    if experiment.settings.prunes:
        notes.append(f"Every tree is also pruned: {PRUNING_METHODS[experiment.settings.prune]}.")
    if (depth := experiment.settings.max_depth) is not None:
        notes.append(f"Every tree also has a maximum depth of {depth}.")
    if experiment.plan.noise:
        notes.append(f"The label noise is {100 * experiment.plan.noise:g}%.")
    return notes + cut_point_notes(experiment)


def plot(choice: SizeChoice) -> str:
    """The values are evenly spaced, with the smallest tree on the left."""
    printed, count = _Errors(choice), len(choice.values)
    errors, bars = choice.errors / printed.unit, choice.standard_errors / printed.unit
    lows, highs = (errors - bars).clip(0), errors + bars
    tallest = errors[choice.best] + (_TALLEST * bars[choice.best] or math.inf)
    ceiling = max(tallest, *highs[np.argmax(errors <= tallest) :])
    first = int(np.argmax(errors <= ceiling))  # any smaller trees are above the plot
    shown, across = range(first, count), (-0.5, count - 0.5)
    bottom, top = span([lows[shown], highs[shown]], margin=0.08)
    top = ceiling if first else top
    title = f"{choice.limit.name}, from the smallest tree to the largest"
    drawn = Plot(title, across, printed.name, (max(bottom, -top / 30), top), WIDTH, HEIGHT)
    labels = list(map(_short, choice.values))
    every = math.ceil(count * (max(map(len, labels)) + 1) / _LABEL_LETTERS)
    drawn.x_labels = {position: labels[position] for position in range(0, count, every)}

    bound = [choice.bound / printed.unit] * 2
    drawn.line(across, bound, "currentColor", "Lowest + 1 standard error", dashed=True, width=1)
    with_caps = np.array([-1, 1, 0, 0, -1, 1]) * count / 130
    for position in shown:
        drawn.line(
            position + with_caps, [lows[position]] * 3 + [highs[position]] * 3, TEST, width=1
        )
    along = np.arange(first, count, dtype=float)
    if first:  # the line comes in through the top
        entry = np.interp(top, errors[[first, first - 1]], [first, first - 1])
        along = np.append(entry, along)
        drawn.dots(range(first), [top] * first, TEST, "Higher than the plot", shape=2)
    drawn.line(along, np.interp(along, range(count), errors), TEST, "Error ± 1 standard error")
    drawn.dots(shown, errors[shown], TEST)
    drawn.ring(choice.best, errors[choice.best], "currentColor", BEST, radius=8)
    drawn.ring(choice.simplest, errors[choice.simplest], TRAINING, SIMPLEST, radius=11)
    return drawn.html(f"The error against {choice.limit.name}. The table has its points.")


def text(choice: SizeChoice) -> str:
    sentences = [*notes(choice), rule(choice), CALCULATION, *map(formula_text, formulas(choice))]
    chosen, every = map(table_text, (table(choice), full_table(choice)))
    return "\n\n".join([chosen, "\n".join(sentences), every])


def record(choice: SizeChoice) -> dict[str, Any]:
    """For JSON. The two choices are given as settings."""
    return {
        "best": choice.changes(choice.best),
        "one_standard_error": choice.changes(choice.simplest),
        "values": choice.values,
        "leaves": choice.leaves.tolist(),
        "errors": choice.errors.tolist(),
        "standard_errors": choice.standard_errors.tolist(),
        "notes": notes(choice),
    }
