"""One table, one set of settings and one plan; and the trials that follow from them.

`Experiment` is for classes. `NumberExperiment` has what differs where the target is a number.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from id3core.data.dataset import Array, Column, Dataset
from id3core.data.encode import recode
from id3core.data.read.categories import as_seen, counts_of
from id3core.errors import UserError
from id3core.learn import sampling
from id3core.learn.evaluation.classifier import Classifier, referee_for, train
from id3core.learn.evaluation.metrics import mean_of, total_of
from id3core.learn.evaluation.plan import Plan
from id3core.learn.fit import counting
from id3core.learn.picks import Picks
from id3core.learn.settings import Settings
from id3core.learn.target import CLASSES, NUMBERS, Target
from id3core.learn.tree import Tree
from id3core.progress import Progress, quiet


@dataclass(frozen=True, eq=False)
class Experiment:
    """All that a trial needs. `scored` is the test set, or else `dataset` itself."""

    dataset: Dataset
    scored: Dataset
    settings: Settings
    plan: Plan
    picks: Picks

    @property
    def target(self) -> Target:
        return self.settings.target

    @property
    def has_test_set(self) -> bool:
        return self.scored is not self.dataset

    @property
    def grouped_by_all_rows(self) -> list[str]:
        """The attributes whose cut points the test rows helped to set."""
        columns = () if self.has_test_set else self.dataset.attributes
        return [column.name for column in columns if column.ranges and column.ranges.from_rows]

    def held_out(self) -> list[Array]:
        """The test rows of each trial."""
        if self.has_test_set:
            return [np.arange(len(self.scored))]
        return self.plan.held_out(self.target.strata(self.dataset))

    def training_rows(self, test_rows: Array, share: float = 1.0) -> Array:
        """The rows that are not held out, or a share of them."""
        rows = np.arange(len(self.dataset))
        if not self.has_test_set:
            rows = np.delete(rows, test_rows)
        if share < 1:
            strata = self.target.strata(self.dataset)[rows]
            rows = rows[sampling.subsample(strata, share, self.plan.seed)]
        return rows

    def parts(self, training_rows: Array, test_rows: Array) -> tuple[Dataset, Dataset]:
        return self.training_set(training_rows), self.scored.take(test_rows)

    def training_set(self, rows: Array) -> Dataset:
        """These rows as if they were the whole table.

        `Dataset.take` keeps the order in which the whole table first shows values and classes.
        That order breaks ties, so it would let held-out rows have an effect.
        """
        part = self.dataset.take(rows)
        attributes = tuple(
            each if each.numeric or each.ranges else as_seen(each) for each in part.attributes
        )
        return replace(part, attributes=attributes, target=self._as_taught(part.target))

    def learned(self, training: Dataset, progress: Progress = quiet) -> Classifier:
        return train(training, self.settings, self.plan.per_class, self.picks, progress)

    def loss(self, predicted: Array, actual: Array, weights: Array | None) -> float:
        """The mistakes, or the sum of the squared errors."""
        return total_of(self.target.losses(predicted, actual), weights)

    def loss_of(self, tree: Tree, part: Dataset) -> float:
        """The same for one tree on some rows."""
        return self.loss(tree.predict(part.attributes), self.wanted_of(tree, part), part.weights)

    @cached_property
    def classes(self) -> Sequence[str]:
        if (positive := self.settings.positive) is not None:
            return f"not {positive}", positive
        return tuple(dict.fromkeys([*self.dataset.classes, *self.scored.classes]))

    # The rest depends on the kind of target.

    def _as_taught(self, target: Column) -> Column:
        target = as_seen(target)
        if self.plan.noise:
            noisy = sampling.with_noise(target.cells, self.plan.noise, self.plan.seed)
            target = as_seen(replace(target, cells=noisy))
        # Classes with no row go last, where they win nothing, so that `positive` can name one.
        return replace(target, values=tuple(dict.fromkeys([*target.domain, *self.dataset.classes])))

    def actual(self, target: Column) -> Array:
        """In one coding for all the trials, as `predicted` is."""
        return _true_classes(target, self.classes, self.settings.positive)

    def predicted(self, predictions: Column) -> Array:
        return recode(predictions, self.classes)

    def wanted_of(self, tree: Tree, part: Dataset) -> Array:
        """The right answers, in the tree's own coding."""
        return _true_classes(part.target, tree.dataset.classes, tree.settings.positive)

    def guess(self, actual: Array, weights: Array | None) -> float:
        """The best prediction that looks at no attribute. A tie goes to the class seen first."""
        votes = np.bincount(actual, weights)
        return int(actual[votes[actual].argmax()])

    def score(self, mean_loss: Array) -> Array:
        """The accuracy."""
        return 1 - mean_loss


def _true_classes(target: Column, classes: Sequence[str], positive: str | None) -> Array:
    """Codes into `classes`, or 0 and 1 for one class against the rest."""
    return recode(target, classes) if positive is None else target.holds(positive)


class NumberExperiment(Experiment):
    def _as_taught(self, target: Column) -> Column:
        if self.plan.noise:
            raise UserError("Label noise changes classes, and this tree predicts a number.")
        return target

    def actual(self, target: Column) -> Array:
        return target.cells

    def predicted(self, predictions: Column) -> Array:
        return predictions.cells

    def wanted_of(self, tree: Tree, part: Dataset) -> Array:
        return part.target.cells

    def guess(self, actual: Array, weights: Array | None) -> float:
        return mean_of(actual, weights)

    def score(self, mean_loss: Array) -> Array:
        """The root mean squared error."""
        return np.sqrt(mean_loss)


_KINDS = {CLASSES.name: Experiment, NUMBERS.name: NumberExperiment}


def experiment_on(
    dataset: Dataset,
    settings: Settings | None = None,
    plan: Plan | None = None,
    test: Dataset | None = None,
    picks: Picks | None = None,
) -> Experiment:
    """Picks count only against a test set: whoever made them saw every row of `dataset`."""
    settings, plan = (settings or Settings()).suited(dataset), plan or Plan()
    if (test is not None) + plan.ways > 1:
        raise UserError(
            "Choose one of a test set, a holdout, the last rows, folds and leave-one-out."
        )
    dataset, test = counting(dataset), test and counting(test)
    plan = replace(plan, per_class=referee_for(dataset, settings, plan.per_class))
    if plan.per_class is not None:
        settings = replace(settings, positive=None)
    fair_picks = picks if picks and test is not None and plan.per_class is None else {}
    scored = dataset if test is None else replace(test)  # a copy, even of `dataset` itself
    return _KINDS[settings.target.name](dataset, scored, settings, plan, fair_picks)


@dataclass(frozen=True, eq=False)
class Trial:
    """One classifier, learned from some rows and scored on others."""

    experiment: Experiment
    test_rows: Array
    share: float  # of the other rows, which it was learned from
    kept: Classifier | None  # thousands of them would fill the memory
    sizes: tuple[int, ...]  # the nodes of each of its trees
    dropped: bool  # whether training rows were dropped for their missing values
    predicted: Array  # for each test row: a number, a code into the classes, or NO_CLASS
    firing: Array  # for each test row, how many trees say yes; empty unless there is one per class
    guess: float  # the commonest class of the training rows, or their mean
    tested: float  # these four count each row by its weight
    test_loss: float
    taught: float
    training_loss: float
    no_branch: Counter[str]  # the test rows that stopped at a split, by the value that stopped them

    @property
    def training_rows(self) -> Array:
        return self.experiment.training_rows(self.test_rows, self.share)

    @property
    def classifier(self) -> Classifier:
        return self.kept or self.grow_again()

    def grow_again(self, progress: Progress = quiet) -> Classifier:
        return self.experiment.learned(self.experiment.training_set(self.training_rows), progress)

    @property
    def test_right(self) -> float:
        """For classes."""
        return self.tested - self.test_loss

    @property
    def score(self) -> float:
        return float(self.experiment.score(np.array(self.test_loss / self.tested)))


def run_trial(
    experiment: Experiment,
    test_rows: Array,
    progress: Progress = quiet,
    share: float = 1.0,
    keep: bool = False,
) -> Trial:
    training, test = experiment.parts(experiment.training_rows(test_rows, share), test_rows)
    classifier = experiment.learned(training, progress)
    stops = [tree.follow(test.attributes) for tree in classifier.trees]
    predicted = experiment.predicted(classifier.decide(stops))
    taught = experiment.actual(training.target)
    recalled = experiment.predicted(classifier.predict(training.attributes))
    return Trial(
        experiment,
        test_rows,
        share,
        kept=classifier if keep else None,
        sizes=tuple(map(len, classifier.trees)),
        dropped=any(tree.dropped for tree in classifier.trees),
        predicted=predicted,
        firing=classifier.says_yes(stops).sum(0) if classifier.referee else np.empty(0, np.intp),
        guess=experiment.guess(taught, training.weights),
        tested=rows_in(test),
        test_loss=experiment.loss(predicted, experiment.actual(test.target), test.weights),
        taught=rows_in(training),
        training_loss=experiment.loss(recalled, taught, training.weights),
        no_branch=Counter(counts_of(classifier.no_branch(test.attributes, stops))),
    )


def rows_in(part: Dataset) -> float:
    """Added in the same order as the mistakes are, so that all of them is exactly 100%."""
    return total_of(np.ones(len(part), np.intp), part.weights)
