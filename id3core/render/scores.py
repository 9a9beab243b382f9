"""An evaluation in sentences and tables, for the page, notebooks and the command line alike."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from markupsafe import Markup

from id3core.data.dataset import Column, weighed
from id3core.data.read.categories import counts_of
from id3core.data.read.matching import NewRows
from id3core.formula import PLACES
from id3core.learn.evaluation.classifier import REFEREES, Predictions
from id3core.learn.evaluation.evaluate import Evaluation
from id3core.learn.evaluation.experiment import Experiment
from id3core.learn.prune import needs_validation
from id3core.learn.target import CLASSES, NUMBERS, Target
from id3core.render.class_scores import ClassScorecard
from id3core.render.class_scores import percent as percent
from id3core.render.formulas import formula_text
from id3core.render.number_scores import NumberScorecard
from id3core.render.scorecard import MainScore, Scorecard
from id3core.render.step_text import table_text
from id3core.render.tables import TextTable
from id3core.words import agreeing, counted, listed, quoted

MOST_COLUMNS = 60
_SCORECARDS: dict[str, type[Scorecard]] = {
    CLASSES.name: ClassScorecard,
    NUMBERS.name: NumberScorecard,
}


def scorecard(evaluation: Evaluation, places: int = PLACES) -> Scorecard:
    return _SCORECARDS[evaluation.experiment.target.name](evaluation, places)


def headline(evaluation: Evaluation, places: int = PLACES) -> list[MainScore]:
    trees = sum(len(trial.sizes) for trial in evaluation.trials)
    nodes = f"{evaluation.mean_nodes:,.{int(trees > 1)}f}"
    source = f"the mean of {trees:,} trees" if trees > 1 else "in the tree"
    return [*scorecard(evaluation, places).headline(), MainScore("Nodes", nodes, source)]


def headline_html(evaluation: Evaluation, places: int = PLACES) -> Markup:
    score = Markup('<div><dt>{}</dt><dd class="value">{}</dd><dd class="note">{}</dd></div>')
    scores = Markup().join(score.format(*each) for each in headline(evaluation, places))
    return Markup('<dl class="headline">{}</dl>').format(scores)


def method(evaluation: Evaluation, places: int = PLACES) -> list[str]:
    """Which rows were learned and which were scored, and whatever else shaped the numbers."""
    experiment, card = evaluation.experiment, scorecard(evaluation, places)
    plan, settings = experiment.plan, experiment.settings
    notes = _rows_notes(card)
    notes += no_branch_notes(evaluation.no_branch, experiment.target)
    notes += _seen_before_notes(card)
    notes += cut_point_notes(experiment)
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
    if any(trial.dropped for trial in evaluation.trials):
        notes.append("Training rows with a missing value are dropped; every test row is used.")
    return notes


def cut_point_notes(experiment: Experiment) -> list[str]:
    if not (names := experiment.grouped_by_all_rows):
        return []
    return [
        f"The held-out rows helped to set the cut points of {listed(names, 4)}, because the ranges "
        "were made from the whole table."
    ]


def _rows_notes(card: Scorecard) -> list[str]:
    evaluation, experiment = card.evaluation, card.evaluation.experiment
    learned = counted(len(evaluation.trials[0].training_rows), "row")
    scored, folds = len(evaluation.rows), len(evaluation.trials)
    if experiment.has_test_set:
        test = experiment.scored
        return [f"Trained on all {learned}; tested on {scored:,} from {test.name}.", *test.remarks]
    if experiment.plan.last:
        return [f"Trained on the first {learned} of the table; tested on the last {scored:,}."]
    if folds == 1:
        which = f"which {agreeing(scored, 'is', 'are')} {card.holdout_is}"
        return [f"Trained on {learned}; tested on the other {scored:,}, {which}."]
    if folds == scored:
        how = f"Each of the {scored:,} rows is tested on a tree trained on all the others."
    else:
        how = (
            f"The {scored:,} rows are divided into {folds:,} folds{card.folds_are}. "
            "Each fold is tested on a tree trained on all the others."
        )
    return [how, *card.baseline_notes()]


def _seen_before_notes(card: Scorecard) -> list[str]:
    """Equal values do not make two rows the same example, so this says only that they are equal."""
    new = ~card.evaluation.seen_before
    if new.all():
        return []
    if not new.any():
        return [
            "Every test row has the same attribute values as some training row, so this score "
            "does not show how the tree does on new combinations of values."
        ]
    seen = weighed(~new, card.evaluation.weights)
    return [
        f"{counted(seen, 'test row has', 'test rows have')} the same attribute values as some "
        f"training row. On new combinations of values, the tree {card.result_on(new)}."
    ]


def no_branch_notes(counts: Mapping[str, int], target: Target) -> list[str]:
    """A sentence on the rows that found no branch for their value, if there are any."""
    commonest = Counter(counts).most_common()
    if not (rows := sum(counts.values())):
        return []
    values = listed([f"{quoted(value)} ({count:,})" for value, count in commonest if count], 4)
    stop = counted(
        rows,
        "row stops at a split with no branch for its value, and gets",
        "rows stop at a split with no branch for their value, and get",
    )
    return [f"{stop} that node's {_SCORECARDS[target.name].prediction}: {values}."]


def prediction_notes(rows: NewRows, predictions: Predictions) -> list[str]:
    return [*rows.remarks, *no_branch_notes(counts_of(predictions.no_branch), predictions.target)]


def mistake_title(evaluation: Evaluation, position: int, places: int = PLACES) -> str:
    card = scorecard(evaluation, places)
    return f"{card.row_name(position)}: {card.comparison(position)}"


def example_text(row: Sequence[Column]) -> str:
    return f"This row has {listed([f'{c.name} = {c.text(0)}' for c in row], 50)}."


def columns_table(columns: Sequence[Column], rows: int) -> TextTable:
    """The first rows."""
    shown, count = columns[:MOST_COLUMNS], min(rows, len(columns[0].cells))
    cells = [[column.text(row) for column in shown] for row in range(count)]
    return TextTable([column.name for column in shown], cells)


def report_text(evaluation: Evaluation) -> str:
    card = scorecard(evaluation)
    blocks = [
        [f"{name}: {value} ({source})" for name, value, source in headline(evaluation)],
        method(evaluation) + card.notes(),
        *([title, *map(formula_text, each)] for title, each in card.formulas().items()),
    ]
    tables = [*card.tables(), card.fold_table()] if card.lists_folds else card.tables()
    return "\n\n".join([*map("\n".join, blocks), *map(table_text, tables)])


def report_record(evaluation: Evaluation) -> dict[str, Any]:
    return {
        "rows": len(evaluation.rows),
        **scorecard(evaluation).record(),
        "nodes": evaluation.mean_nodes,
        "folds": [trial.score for trial in evaluation.trials],
        "no_branch": dict(evaluation.no_branch),
        "notes": method(evaluation),
    }
