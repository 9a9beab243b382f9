"""Score a learner on rows that it never saw: a test set, a holdout, or cross-validation."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Integral, Real

import numpy as np
import pandas as pd

from id3core.data.dataset import Array, Column, Dataset, weighed
from id3core.data.encode import aligned, recode
from id3core.data.read.categories import as_seen, counts_of
from id3core.errors import UserError
from id3core.learn import sampling
from id3core.learn.evaluation.classifier import Classifier, referee_for, train
from id3core.learn.evaluation.metrics import Confusion
from id3core.learn.fit import counting
from id3core.learn.picks import Picks
from id3core.learn.settings import Settings, check_within
from id3core.learn.tree import NO_CLASS
from id3core.progress import Progress, quiet, stages

MAX_FOLDS = 200
MAX_FOLD_ROWS = 20_000_000  # folds × rows
USUAL_FOLDS = 10


@dataclass(frozen=True)
class Plan:
    """With no test set and no holdout, the plan is cross-validation."""

    folds: int | None = None  # by default ten, or one for each row of a smaller table
    holdout: float | None = None  # the share of rows to test on
    noise: float = 0.0  # the share of training rows whose class is changed
    per_class: str | None = None  # a key of REFEREES, for a tree per class
    seed: int = 0

    def __post_init__(self) -> None:
        if self.folds is not None:
            check_within("number of folds", self.folds, Integral, 2, MAX_FOLDS)
        if self.holdout is not None:
            check_within("share held out", self.holdout, Real, 0.01, 0.99)
        check_within("share of label noise", self.noise, Real, 0, 1)
        check_within("seed", self.seed, Integral, 0)


@dataclass(frozen=True, eq=False)
class Experiment:
    """All that a trial needs. `scored` is the test set, or else `dataset` itself."""

    dataset: Dataset
    scored: Dataset
    settings: Settings
    plan: Plan
    picks: Picks

    @property
    def has_test_set(self) -> bool:
        return self.scored is not self.dataset

    def parts(self, training_rows: Array, test_rows: Array) -> tuple[Dataset, Dataset]:
        return self.training_set(training_rows), self.scored.take(test_rows)

    def training_set(self, rows: Array) -> Dataset:
        """These rows as if they were the whole table.

        `Dataset.take` keeps the order in which the whole table first shows values and classes.
        That order breaks ties, so it would let held-out rows have a say.
        """
        part = self.dataset.take(rows)
        attributes = tuple(each if each.numeric else as_seen(each) for each in part.attributes)
        target = as_seen(part.target)
        if self.plan.noise:
            noisy = sampling.with_noise(target.cells, self.plan.noise, self.plan.seed)
            target = as_seen(replace(target, cells=noisy))
        # Classes with no row go last, where they win nothing, so that `positive` can name one.
        classes = tuple(dict.fromkeys([*target.domain, *self.dataset.classes]))
        return replace(part, attributes=attributes, target=replace(target, values=classes))

    @cached_property
    def classes(self) -> Sequence[str]:
        if (positive := self.settings.positive) is not None:
            return f"not {positive}", positive
        return tuple(dict.fromkeys([*self.dataset.classes, *self.scored.classes]))

    def actual(self, target: Column) -> Array:
        return true_classes(target, self.classes, self.settings.positive)


def true_classes(target: Column, classes: Sequence[str], positive: str | None) -> Array:
    """Codes into `classes`, or 0 and 1 for one class against the rest."""
    return recode(target, classes) if positive is None else target.holds(positive)


@dataclass(frozen=True, eq=False)
class Trial:
    """One classifier, learned from some rows and scored on others."""

    training_rows: Array
    test_rows: Array
    classifier: Classifier
    predicted: Array  # for each test row, a code into the experiment's classes, or NO_CLASS
    firing: Array  # for each test row, how many trees say yes; empty unless there is one per class
    majority: int  # the commonest class of the training rows
    tested: float  # these four count each row by its weight
    test_right: float
    taught: float
    training_right: float
    no_branch: Counter[str]  # the test rows that stopped at a split, by the value that stopped them

    @property
    def accuracy(self) -> float:
        return self.test_right / self.tested


def run_trial(
    experiment: Experiment, rows: tuple[Array, Array], progress: Progress = quiet
) -> Trial:
    training, test = experiment.parts(*rows)
    classifier = train(
        training, experiment.settings, experiment.plan.per_class, experiment.picks, progress
    )
    stops = [tree.follow(test.attributes) for tree in classifier.trees]
    predicted = recode(classifier.decide(stops), experiment.classes)
    taught = experiment.actual(training.target)
    recalled = recode(classifier.predict(training.attributes), experiment.classes)
    votes = np.bincount(taught, training.weights)
    return Trial(
        *rows,
        classifier,
        predicted,
        firing=classifier.says_yes(stops).sum(0) if classifier.referee else np.empty(0, np.intp),
        majority=int(taught[votes[taught].argmax()]),  # a tie: the class seen first
        tested=_total(test),
        test_right=weighed(predicted == experiment.actual(test.target), test.weights),
        taught=_total(training),
        training_right=weighed(recalled == taught, training.weights),
        no_branch=Counter(counts_of(classifier.no_branch(test.attributes, stops))),
    )


def _total(rows: Dataset) -> float:
    """Added in the same order as the right rows are, so that all of them is exactly 100%."""
    return weighed(np.ones(len(rows), bool), rows.weights)


@dataclass(frozen=True, eq=False)
class Evaluation:
    """The trials' predictions, pooled. Arrays have an entry for each row scored, in file order."""

    experiment: Experiment
    trials: tuple[Trial, ...]

    @cached_property
    def _in_file_order(self) -> Array:
        return np.concatenate([trial.test_rows for trial in self.trials]).argsort()

    def _pooled(self, part: Callable[[Trial], Array]) -> Array:
        return np.concatenate([part(trial) for trial in self.trials])[self._in_file_order]

    @cached_property
    def rows(self) -> Array:
        return self._pooled(lambda trial: trial.test_rows)

    @cached_property
    def actual(self) -> Array:
        return self.experiment.actual(self.experiment.scored.target)[self.rows]

    @cached_property
    def weights(self) -> Array | None:
        weights = self.experiment.scored.weights
        return None if weights is None else weights[self.rows]

    @property
    def tested(self) -> float:
        return sum(trial.tested for trial in self.trials)

    @cached_property
    def predicted(self) -> Array:
        return self._pooled(lambda trial: trial.predicted)

    @cached_property
    def firing(self) -> Array:
        """With a tree per class, how many say yes."""
        return self._pooled(lambda trial: trial.firing)

    @cached_property
    def no_branch(self) -> Counter[str]:
        return sum((trial.no_branch for trial in self.trials), Counter())

    @cached_property
    def wrong(self) -> Array:
        """The positions of the wrong predictions."""
        return np.flatnonzero(self.actual != self.predicted)

    @cached_property
    def confusion(self) -> Confusion:
        return Confusion.of(self.experiment.classes, self.actual, self.predicted, self.weights)

    @cached_property
    def baseline_right(self) -> float:
        """The rows got right by always saying the commonest class of the training rows."""
        guesses = self._pooled(lambda trial: np.full(len(trial.test_rows), trial.majority))
        return weighed(guesses == self.actual, self.weights)

    @property
    def accuracy(self) -> float:
        return self.confusion.accuracy

    @property
    def baseline(self) -> float:
        return self.baseline_right / self.tested

    @property
    def training_accuracy(self) -> float:
        right = sum(trial.training_right for trial in self.trials)
        return right / sum(trial.taught for trial in self.trials)

    @property
    def mean_nodes(self) -> float:
        return float(np.mean([len(tree) for t in self.trials for tree in t.classifier.trees]))

    def class_name(self, code: int) -> str | None:
        return None if code == NO_CLASS else self.experiment.classes[code]

    def trial_of(self, row: int) -> Trial:
        return next(trial for trial in self.trials if row in trial.test_rows)

    def example(self, row: int) -> list[Column]:
        """One scored row's attributes."""
        return [column.take(np.array([row])) for column in self.experiment.scored.attributes]

    @cached_property
    def seen_before(self) -> Array:
        """Whether each row of a test set has the attribute values of some training row.

        The class is not compared. If it were, the other rows would include all those whose class
        differs from their twin's, which the tree is sure to get wrong.
        """
        dataset, test = self.experiment.dataset, self.experiment.scored
        if not self.experiment.has_test_set:
            return np.zeros(len(self.rows), bool)
        training = dataset.attributes
        tested = aligned(test.attributes, training)
        return np.isin(_fingerprints(tested), _fingerprints(training))


def _fingerprints(columns: Sequence[Column]) -> Array:
    cells = {position: column.cells.astype(float) for position, column in enumerate(columns)}
    return pd.util.hash_pandas_object(pd.DataFrame(cells), index=False).to_numpy()


def evaluate(
    dataset: Dataset,
    settings: Settings | None = None,
    plan: Plan | None = None,
    test: Dataset | None = None,
    picks: Picks | None = None,
    progress: Progress = quiet,
) -> Evaluation:
    """Picks count only against a test set: whoever made them saw every row of `dataset`."""
    settings, plan = settings or Settings(), plan or Plan()
    if (test is not None) + (plan.folds is not None) + (plan.holdout is not None) > 1:
        raise UserError("Choose one of a test set, a holdout and cross-validation.")
    dataset, test = counting(dataset), test and counting(test)
    plan = replace(plan, per_class=referee_for(dataset, settings, plan.per_class))
    if plan.per_class is not None:
        settings = replace(settings, positive=None)
    fair_picks = picks if picks and test is not None and plan.per_class is None else {}
    scored = dataset if test is None else replace(test)  # a copy, even of `dataset` itself
    experiment = Experiment(dataset, scored, settings, plan, fair_picks)
    splits = stages(_splits(experiment), progress, "Fold")
    return Evaluation(experiment, tuple(run_trial(experiment, *each) for each in splits))


def _splits(experiment: Experiment) -> list[tuple[Array, Array]]:
    """The training rows and the test rows of each trial."""
    classes, plan = experiment.dataset.target.cells, experiment.plan
    if experiment.has_test_set:
        return [(np.arange(len(classes)), np.arange(len(experiment.scored)))]
    if len(classes) < 2:
        raise UserError(
            "One row cannot be used for both training and testing. Add rows, or use a test set."
        )
    if plan.holdout is not None:
        return [sampling.holdout(classes, plan.holdout, plan.seed)]
    folds = plan.folds or min(USUAL_FOLDS, len(classes))
    if folds > len(classes):
        raise UserError(f"{folds} folds need {folds} rows, and the table has {len(classes)}.")
    if folds * len(classes) > MAX_FOLD_ROWS:
        most = MAX_FOLD_ROWS // len(classes)
        raise UserError(f"With {len(classes):,} rows the limit is {most} folds, not {folds}.")
    return sampling.folds(classes, folds, plan.seed)
