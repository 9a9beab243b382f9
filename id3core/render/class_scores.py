"""The scores of a tree that predicts classes: accuracy, and the confusion matrix."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from id3core.data.dataset import Array, Column, weighed
from id3core.formula import PLACES, equation, rounded
from id3core.learn.evaluation.classifier import REFEREES, Classifier, evidence
from id3core.learn.evaluation.evaluate import Evaluation
from id3core.learn.evaluation.metrics import Confusion
from id3core.render.scorecard import MainScore, Scorecard
from id3core.render.tables import TextTable
from id3core.words import amount, counted

MOST_CLASSES = 30  # in a table; the report as JSON has them all
DEFINITIONS = (
    "Precision = right / predicted as the class. Recall = right / actually of the class. "
    "F1 = 2PR / (P + R). The mean gives each class the same weight, and counts 0/0 as 0."
)


def percent(share: float) -> str:
    """Never 100% or 0% unless it is exactly so.

    >>> percent(9 / 14), percent(0.9999), percent(1)
    ('64.3%', '99.99%', '100.0%')
    """
    share, places = round(share, 12), 1  # sums of weights leave float noise
    while 0 < share < 1 and float(rounded(100 * share, places)) in (0, 100):
        places += 1
    return f"{rounded(100 * share, places)}%"


class ClassScorecard(Scorecard):
    holdout_is = "chosen at random from each class (stratified)"
    folds_are = ", with each class spread evenly"
    prediction = "majority class"

    def headline(self) -> list[MainScore]:
        evaluation = self.evaluation
        trials, rows = evaluation.trials, amount(evaluation.tested)
        right = amount(evaluation.confusion.right.sum())
        recalled = amount(evaluation.taught - evaluation.training_loss)
        guesses = {evaluation.class_name(int(trial.guess)) for trial in trials}
        guess = f"always “{guesses.pop()}”" if len(guesses) == 1 else "each fold's majority class"
        folds = f" in {len(trials):,} folds" if len(trials) > 1 else ""
        return [
            MainScore("Test accuracy", percent(evaluation.accuracy), f"{right} of {rows} right"),
            MainScore(
                "Majority baseline",
                percent(evaluation.baseline),
                f"{amount(evaluation.baseline_right)} of {rows}, {guess}",
            ),
            MainScore(
                "Training accuracy",
                percent(evaluation.training_accuracy),
                f"{recalled} of {amount(evaluation.taught)}{folds}",
            ),
        ]

    def baseline_notes(self) -> list[str]:
        evaluation = self.evaluation
        share = evaluation.confusion.actual.max() / evaluation.tested
        if share <= evaluation.baseline + 0.01:
            return []
        return [
            "The baseline is too low here: when test rows are removed, their class can stop being "
            "the majority. Always predicting the whole table's majority class gets "
            f"{percent(share)}."
        ]

    def result_on(self, wanted: Array) -> str:
        evaluation = self.evaluation
        right = weighed(wanted & (evaluation.actual == evaluation.predicted), evaluation.weights)
        rows = weighed(wanted, evaluation.weights)
        return f"gets {amount(right)} of {amount(rows)} right ({percent(right / rows)})"

    def mistakes_title(self) -> str:
        return counted(len(self.evaluation.wrong), "wrong prediction")

    def comparison(self, position: int) -> str:
        evaluation = self.evaluation
        actual = evaluation.class_name(evaluation.actual[position])
        predicted = evaluation.class_name(evaluation.predicted[position])
        return f"is {actual}, predicted {predicted or 'no class'}"

    def tables(self) -> list[TextTable]:
        evaluation = self.evaluation
        tables = [confusion_table(evaluation), class_table(evaluation.confusion, self.places)]
        return (
            [*tables, firing_table(evaluation)] if evaluation.experiment.plan.per_class else tables
        )

    def notes(self) -> list[str]:
        return left_out(self.evaluation.confusion)

    def fold_table(self) -> TextTable:
        evaluation = self.evaluation
        rows = [
            _share_row(str(number), trial.test_right, trial.tested)
            for number, trial in enumerate(evaluation.trials, 1)
        ]
        total = _share_row("All", evaluation.confusion.right.sum(), evaluation.tested)
        return TextTable(["Fold", "Test rows", "Right", "Accuracy"], rows, total)

    def fold_spread(self) -> str:
        accuracies = np.array([trial.score for trial in self.evaluation.trials])
        return (
            f"The folds' mean accuracy is {percent(accuracies.mean())}, with a sample standard "
            f"deviation of {rounded(100 * accuracies.std(ddof=1), 1)} percentage points."
        )

    def record(self) -> dict[str, Any]:
        evaluation, confusion = self.evaluation, self.evaluation.confusion

        def by_class(scores: Array) -> dict[str, float | None]:
            pairs = zip(confusion.classes, scores.tolist(), strict=True)
            return {name: None if np.isnan(score) else score for name, score in pairs}

        return {
            "accuracy": evaluation.accuracy,
            "baseline": evaluation.baseline,
            "training_accuracy": evaluation.training_accuracy,
            "classes": list(confusion.classes),
            "confusion": confusion.matrix.tolist(),
            "unclassified": confusion.unclassified.tolist(),
            "precision": by_class(confusion.precision),
            "recall": by_class(confusion.recall),
            "f1": by_class(confusion.f1),
        }


def _shown(confusion: Confusion) -> Array:
    """The commonest classes, in the table's order, or counting up if they are numbered."""
    shown = np.sort(np.argsort(-confusion.actual, kind="stable")[:MOST_CLASSES])
    names = [confusion.classes[index] for index in shown]
    numbered = all(name.isdecimal() for name in names)
    return shown[np.argsort([float(name) for name in names])] if numbered else shown


def left_out(confusion: Confusion) -> list[str]:
    classes = len(confusion.classes)
    note = f"The tables show the {MOST_CLASSES} most common of {classes:,} classes."
    return [note] if classes > MOST_CLASSES else []


def confusion_table(evaluation: Evaluation) -> TextTable:
    confusion, dataset = evaluation.confusion, evaluation.experiment.dataset
    # The classes may be one against the rest, or more than the table's, with a test set.
    colours = replace(dataset, target=replace(dataset.target, values=confusion.classes))
    shown = _shown(confusion)
    names, matrix = [confusion.classes[index] for index in shown], confusion.matrix[shown]
    columns = list(zip(names, matrix[:, shown].T, strict=True))
    others = matrix.sum(1) - matrix[:, shown].sum(1)
    extra = ("others", others), ("no class", confusion.unclassified[shown])
    columns += [(name, cells) for name, cells in extra if (cells > 1e-9).any()]
    columns.append(("All", confusion.actual[shown]))
    return TextTable(
        ["Actual ↓ Predicted →", *(name for name, _ in columns)],
        [[name, *(amount(cells[row]) for _, cells in columns)] for row, name in enumerate(names)],
        ["All", *(amount(cells.sum()) for _, cells in columns)],
        [colours.colour_of(index) for index in shown.tolist()],
    )


def _worked(top: float, bottom: float, places: int) -> str:
    return (
        equation(f"{amount(top)}/{amount(bottom)}", rounded(top / bottom, places))
        if bottom
        else "0/0"
    )


def class_table(confusion: Confusion, places: int = PLACES) -> TextTable:
    right, predicted, actual = confusion.right, confusion.predicted, confusion.actual
    f1 = ["0/0" if np.isnan(score) else rounded(score, places) for score in confusion.f1]
    rows = []
    for i in _shown(confusion):
        precision, recall = (_worked(right[i], whole[i], places) for whole in (predicted, actual))
        rows.append([confusion.classes[i], precision, recall, f1[i]])
    means = map(confusion.mean, (confusion.precision, confusion.recall, confusion.f1))
    total = ["Mean", *(rounded(mean, places) for mean in means)]
    return TextTable(["Class", "Precision", "Recall", "F1"], rows, total)


def _share_row(name: str, right: float, rows: float) -> list[str]:
    return [name, amount(rows), amount(right), percent(right / rows) if rows else "–"]


def firing_table(evaluation: Evaluation) -> TextTable:
    """How often the rule for none or several was needed, and how well it did."""
    firing, right = np.minimum(evaluation.firing, 2), evaluation.actual == evaluation.predicted
    rows, weights = [], evaluation.weights
    for count, name in enumerate(("None", "One", "Several")):
        these = firing == count
        rows.append(_share_row(name, weighed(these & right, weights), weighed(these, weights)))
    return TextTable(["Trees that say yes", "Test rows", "Right", "Accuracy"], rows)


def votes_table(classifier: Classifier, row: Sequence[Column], places: int = PLACES) -> TextTable:
    """What each class's tree says of one row, with the numbers that any referee goes by."""
    rows = []
    for name, tree in zip(classifier.classes, classifier.trees, strict=True):
        node = int(tree.route(row)[0])
        counts = evidence(tree)[node]
        claim = {
            "surest": _worked(counts[1] + 1, counts.sum() + 2, places),
            "shortest": f"depth {tree.depth[node]}",
            "commonest": counted(tree.counts[0, 1], "row"),
        }[str(classifier.referee)]
        rows.append([name, "yes" if tree.predict(row)[0] == 1 else "no", claim])
    return TextTable(["Tree", "Says", REFEREES[str(classifier.referee)].title], rows)
