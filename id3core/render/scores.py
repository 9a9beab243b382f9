"""An evaluation in sentences and tables, for the page, notebooks and the command line alike."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from markupsafe import Markup

from id3core.data.dataset import Array, Column, weighed
from id3core.data.read.categories import counts_of
from id3core.data.read.matching import NewRows
from id3core.formula import PLACES, equation, rounded
from id3core.learn.evaluation.classifier import REFEREES, Classifier, Predictions, evidence
from id3core.learn.evaluation.evaluate import Evaluation
from id3core.learn.evaluation.metrics import Confusion
from id3core.learn.prune import needs_validation
from id3core.render.step_text import table_text
from id3core.render.tables import TextTable
from id3core.words import amount, counted, listed, quoted

MOST_CLASSES = 30  # in a table; the report as JSON has them all
MOST_COLUMNS = 60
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


def headline(evaluation: Evaluation) -> list[tuple[str, str, str]]:
    """The name of each main number, its value and where that comes from."""
    trials, rows = evaluation.trials, amount(evaluation.tested)
    recalled = sum(trial.training_right for trial in trials)
    taught = sum(trial.taught for trial in trials)
    guesses = {evaluation.class_name(trial.majority) for trial in trials}
    guess = f"always “{guesses.pop()}”" if len(guesses) == 1 else "each fold's majority class"
    trees = sum(len(trial.classifier.trees) for trial in trials)
    right = amount(evaluation.confusion.right.sum())
    folds = f" in {len(trials)} folds" if len(trials) > 1 else ""
    return [
        ("Test accuracy", percent(evaluation.accuracy), f"{right} of {rows} right"),
        (
            "Majority baseline",
            percent(evaluation.baseline),
            f"{amount(evaluation.baseline_right)} of {rows}, {guess}",
        ),
        (
            "Training accuracy",
            percent(evaluation.training_accuracy),
            f"{amount(recalled)} of {amount(taught)}{folds}",
        ),
        (
            "Nodes",
            f"{evaluation.mean_nodes:,.{int(trees > 1)}f}",
            f"the mean of {trees:,} trees" if trees > 1 else "in the tree",
        ),
    ]


def headline_html(evaluation: Evaluation) -> Markup:
    figure = Markup('<div><dt>{}</dt><dd class="value">{}</dd><dd class="note">{}</dd></div>')
    figures = Markup().join(figure.format(*each) for each in headline(evaluation))
    return Markup('<dl class="headline">{}</dl>').format(figures)


def method(evaluation: Evaluation) -> list[str]:
    """Which rows were learned and which were scored, and whatever else shaped the numbers."""
    experiment, trials = evaluation.experiment, evaluation.trials
    plan, settings = experiment.plan, experiment.settings
    learned, scored = counted(len(trials[0].training_rows), "row"), len(evaluation.rows)
    if experiment.has_test_set:
        notes = [f"Trained on all {learned}; tested on {scored:,} from {experiment.scored.name}."]
        notes += experiment.scored.remarks
    elif len(trials) == 1:
        notes = [
            f"Trained on {learned}; tested on the other {scored:,}, "
            "which are chosen at random from each class (stratified)."
        ]
    else:
        notes = [
            f"The {scored:,} rows are divided into {len(trials)} folds, with each class spread "
            f"evenly. Each fold is tested on a tree trained on the other {len(trials) - 1}."
        ]
        share = evaluation.confusion.actual.max() / evaluation.tested
        if share > evaluation.baseline + 0.01:
            notes.append(
                "The baseline is too low here: when test rows are removed, their class can stop "
                "being the majority. Always predicting the whole table's majority class gets "
                f"{percent(share)}."
            )
    notes += no_branch_notes(evaluation.no_branch)
    notes += _seen_before_notes(evaluation)
    if plan.noise:
        notes.append(f"{100 * plan.noise:g}% of the training classes were changed at random.")
    if settings.positive is not None:
        notes.append(f"The task is {settings.positive} against the rest.")
    if plan.per_class:
        notes.append(
            "Each class has its own yes-or-no tree. Among the classes whose trees say yes, or all "
            f"of them if none does, {REFEREES[plan.per_class].rule}. "
            "A tie goes to the more common class."
        )
    if evaluation.weights is not None:
        notes.append(
            "Each row counts by its weight, and is used either for training or for testing."
        )
    if needs_validation(settings):
        notes.append(
            "Pruning uses your validation rows. A score on those same rows is too optimistic."
            if experiment.dataset.validation
            else "Pruning takes its validation rows out of the training rows."
        )
    if any(tree.dropped for trial in trials for tree in trial.classifier.trees):
        notes.append("Training rows with a missing value are dropped; every test row is used.")
    return notes


def _seen_before_notes(evaluation: Evaluation) -> list[str]:
    """Equal values do not make two rows the same example, so this says only that they are equal."""
    new, weights = ~evaluation.seen_before, evaluation.weights
    if new.all():
        return []
    if not new.any():
        return [
            "Every test row has the same attribute values as some training row, so this score "
            "does not show how the tree does on new combinations of values."
        ]
    right = weighed(new & (evaluation.actual == evaluation.predicted), weights)
    others, seen = weighed(new, weights), weighed(~new, weights)
    return [
        f"{counted(seen, 'test row has', 'test rows have')} the same attribute values as some "
        f"training row. On new combinations of values, the tree gets {amount(right)} of "
        f"{amount(others)} right ({percent(right / others)})."
    ]


def no_branch_notes(counts: Mapping[str, int]) -> list[str]:
    """A sentence on the rows that found no branch for their value, if there are any."""
    commonest = Counter(counts).most_common()
    if not (rows := sum(counts.values())):
        return []
    values = listed([f"{quoted(value)} ({count:,})" for value, count in commonest if count], 4)
    stop = counted(
        rows,
        "row stops at a split with no branch for its value, and gets that node's majority class",
        "rows stop at a split with no branch for their value, and get that node's majority class",
    )
    return [f"{stop}: {values}."]


def prediction_notes(rows: NewRows, predictions: Predictions) -> list[str]:
    return [*rows.remarks, *no_branch_notes(counts_of(predictions.no_branch))]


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


def fold_table(evaluation: Evaluation) -> TextTable:
    rows = [
        _share_row(str(number), trial.test_right, trial.tested)
        for number, trial in enumerate(evaluation.trials, 1)
    ]
    total = _share_row("All", evaluation.confusion.right.sum(), evaluation.tested)
    return TextTable(["Fold", "Test rows", "Right", "Accuracy"], rows, total)


def fold_spread(evaluation: Evaluation) -> str:
    accuracies = np.array([trial.accuracy for trial in evaluation.trials])
    return (
        f"The folds' mean accuracy is {percent(accuracies.mean())}, with a sample standard "
        f"deviation of {rounded(100 * accuracies.std(ddof=1), 1)} percentage points."
    )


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


def mistake_title(evaluation: Evaluation, position: int) -> str:
    label = evaluation.experiment.scored.row_labels
    name = label.text(evaluation.rows[position])
    if label.numeric:
        name = f"{'Row' if label.name[-1:].isdigit() else label.name} {name}"  # not "Column 1 7"
    actual, predicted = evaluation.actual[position], evaluation.predicted[position]
    return (
        f"{name}: is {evaluation.class_name(actual)}, "
        f"predicted {evaluation.class_name(predicted) or 'no class'}"
    )


def example_text(row: Sequence[Column]) -> str:
    return f"This row has {listed([f'{c.name} = {c.text(0)}' for c in row], 50)}."


def columns_table(columns: Sequence[Column], rows: int) -> TextTable:
    """The first rows."""
    shown, count = columns[:MOST_COLUMNS], min(rows, len(columns[0].cells))
    cells = [[column.text(row) for column in shown] for row in range(count)]
    return TextTable([column.name for column in shown], cells)


def report_text(evaluation: Evaluation) -> str:
    confusion = evaluation.confusion
    tables = [confusion_table(evaluation), class_table(confusion)]
    tables += [firing_table(evaluation)] if evaluation.experiment.plan.per_class else []
    tables += [fold_table(evaluation)] if len(evaluation.trials) > 1 else []
    figures = [f"{name}: {value} ({source})" for name, value, source in headline(evaluation)]
    notes = method(evaluation) + left_out(confusion)
    return "\n\n".join(["\n".join(figures), "\n".join(notes), *map(table_text, tables)])


def report_record(evaluation: Evaluation) -> dict[str, Any]:
    """For JSON: nothing is rounded, and 0/0 is null."""
    confusion = evaluation.confusion

    def by_class(scores: Array) -> dict[str, float | None]:
        pairs = zip(confusion.classes, scores.tolist(), strict=True)
        return {name: None if np.isnan(score) else score for name, score in pairs}

    return {
        "rows": len(evaluation.rows),
        "accuracy": evaluation.accuracy,
        "baseline": evaluation.baseline,
        "training_accuracy": evaluation.training_accuracy,
        "nodes": evaluation.mean_nodes,
        "classes": list(confusion.classes),
        "confusion": confusion.matrix.tolist(),
        "unclassified": confusion.unclassified.tolist(),
        "precision": by_class(confusion.precision),
        "recall": by_class(confusion.recall),
        "f1": by_class(confusion.f1),
        "folds": [trial.accuracy for trial in evaluation.trials],
        "no_branch": dict(evaluation.no_branch),
        "notes": method(evaluation),
    }
