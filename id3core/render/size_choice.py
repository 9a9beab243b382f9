"""The choice of a tree's size by cross-validation: its curve, its tables and its calculation."""

from typing import Any

import numpy as np

from id3core.formula import (
    PLACES,
    Formula,
    Fraction,
    Word,
    places_apart,
    places_for,
    plain,
    rounded,
)
from id3core.learn.evaluation.sizing import SizeChoice
from id3core.learn.settings import PRUNING_METHODS
from id3core.learn.target import CLASSES, NUMBERS
from id3core.render.formulas import formula_text
from id3core.render.plots import Plot, span
from id3core.render.score_plots import HEIGHT, TEST, TRAINING, WIDTH
from id3core.render.scores import cut_point_notes
from id3core.render.step_text import table_text
from id3core.render.tables import TextTable
from id3core.words import amount, capitalised, counted

BEST, SIMPLEST = "Lowest error", "One-standard-error rule"
_ERRORS = {CLASSES.name: "error rate", NUMBERS.name: "mean squared error"}
_LABEL_LETTERS = 40  # that fit along the axis, with the spaces between labels


def value_text(choice: SizeChoice, position: int) -> str:
    return plain(choice.values[position], digits=15)


def setting_text(choice: SizeChoice, position: int) -> str:
    return f"{choice.limit.name} = {value_text(choice, position)}"


def _places(choice: SizeChoice, places: int) -> int:
    """Enough to see which errors are the lowest, and which are within the bound."""
    errors = choice.errors
    compared = [*errors[max(choice.simplest - 1, 0) : choice.simplest + 1], choice.bound]
    places = places_apart(compared, places_for(errors.min() or errors.max(), places))
    return places_apart(sorted(errors)[:2], places)


def _line(choice: SizeChoice, position: int, places: int) -> list[str]:
    error, standard_error = choice.errors[position], choice.standard_errors[position]
    numbers = rounded(error, places), rounded(standard_error, places)
    return [value_text(choice, position), amount(choice.leaves[position]), *numbers]


def _header(choice: SizeChoice) -> list[str]:
    name = choice.limit.name
    error = capitalised(_ERRORS[choice.experiment.target.name])
    return [capitalised(name) if name.isascii() else name, "Leaves", error, "Standard error"]


def table(choice: SizeChoice, places: int = PLACES) -> TextTable:
    """The two choices."""
    places = _places(choice, places)
    chosen = {BEST: choice.best, SIMPLEST: choice.simplest}
    rows = [[name, *_line(choice, at, places)[:-1]] for name, at in chosen.items()]
    return TextTable(["Choice", *_header(choice)[:-1]], rows)


def full_table(choice: SizeChoice, places: int = PLACES) -> TextTable:
    places = _places(choice, places)
    return TextTable(
        _header(choice), [_line(choice, at, places) for at in range(len(choice.values))]
    )


def fold_table(choice: SizeChoice, places: int = PLACES) -> TextTable:
    """Where the lowest error and its standard deviation come from."""
    places, best = _places(choice, places), choice.best
    rows = [
        [str(fold + 1), amount(rows), rounded(choice.fold_errors[fold, best], places)]
        for fold, rows in enumerate(choice.fold_rows)
    ]
    total = ["All", amount(choice.fold_rows.sum()), rounded(choice.errors[best], places)]
    error = f"{_header(choice)[2]} at {setting_text(choice, best)}"
    return TextTable(["Fold", "Rows", error], rows, total)


def formulas(choice: SizeChoice, places: int = PLACES) -> list[Formula]:
    places, best = _places(choice, places), choice.best
    error, deviation, standard_error = (
        rounded(each[best], places)
        for each in (choice.errors, choice.deviations, choice.standard_errors)
    )
    quotient = Fraction(deviation, f"√{len(choice.fold_rows)}")
    return [
        Formula((Word("Standard error"),), (((quotient,),),), standard_error),
        Formula(
            (Word("Bound"),), (((error,), (f"+ {standard_error}",)),), rounded(choice.bound, places)
        ),
    ]


def rule(choice: SizeChoice, places: int = PLACES) -> str:
    return (
        "The rule takes the smallest tree whose error is at most "
        f"{rounded(choice.bound, _places(choice, places))}: the lowest error plus its "
        "standard error."
    )


def notes(choice: SizeChoice) -> list[str]:
    experiment, folds = choice.experiment, len(choice.fold_rows)
    rows = counted(len(experiment.dataset), "training row" if choice.rows_apart else "row")
    notes = [
        f"Each error is from {folds}-fold cross-validation on the {rows}. Leaves are those of the "
        "tree that is grown on all of them."
    ]
    if choice.possible > len(choice.values):
        notes.append(f"{len(choice.values)} of {choice.possible:,} possible sizes were tried.")
    if experiment.settings.prunes:
        notes.append(f"Every tree is also pruned: {PRUNING_METHODS[experiment.settings.prune]}.")
    if (depth := experiment.settings.changed.get("max_depth")) is not None:
        notes.append(f"Every tree also has a maximum depth of {depth}.")
    if experiment.plan.noise:
        notes.append(f"The label noise is {100 * experiment.plan.noise:g}%.")
    return notes + cut_point_notes(experiment)


CALCULATION = (
    "The standard error is the sample standard deviation of the folds' errors ÷ √(the number of "
    "folds). Each fold counts by its rows. If errors are equal, the smaller tree is chosen."
)


def plot(choice: SizeChoice) -> str:
    """The values are evenly spaced, with the smallest tree on the left."""
    at, errors = np.arange(len(choice.values)), choice.errors
    lows, highs = (errors - choice.standard_errors).clip(0), errors + choice.standard_errors
    name, across = _ERRORS[choice.experiment.target.name], (-0.5, len(at) - 0.5)
    bottom, top = span([lows, highs], margin=0.08)
    title = f"{choice.limit.name}, from the smallest tree to the largest"
    drawn = Plot(title, across, name, (max(bottom, -top / 30), top), WIDTH, HEIGHT)
    texts = [value_text(choice, position) for position in at]
    room = _LABEL_LETTERS // (max(map(len, texts)) + 1)
    drawn.x_labels = {position: texts[position] for position in at[:: -(-len(at) // max(room, 1))]}
    drawn.line(across, [choice.bound] * 2, "currentColor", "Lowest + 1 standard error", dashed=True)
    cap = len(at) / 110  # about four pixels
    for position, low, high in zip(at, lows, highs, strict=True):
        bar = position + cap * np.array([-1, 1, 0, 0, -1, 1])
        drawn.line(bar, [low] * 3 + [high] * 3, TEST, width=1)
    drawn.line(at, errors, TEST, "Error ± 1 standard error")
    drawn.dots(at, errors, TEST)
    drawn.ring(choice.best, errors[choice.best], "currentColor", BEST, radius=8)
    drawn.ring(choice.simplest, errors[choice.simplest], TRAINING, SIMPLEST, radius=11)
    return drawn.html(
        f"Cross-validated {name} against {choice.limit.name}. The table has its points."
    )


def text(choice: SizeChoice) -> str:
    sentences = [*notes(choice), rule(choice), CALCULATION, *map(formula_text, formulas(choice))]
    return "\n\n".join(
        [table_text(table(choice)), "\n".join(sentences), table_text(full_table(choice))]
    )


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
