"""Score a learner on rows that it never saw: a test set, a holdout, or cross-validation."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from id3core.data.dataset import Array, Column, Dataset, weighed
from id3core.data.encode import aligned
from id3core.learn.evaluation.experiment import Experiment, Trial, experiment_on, run_trial
from id3core.learn.evaluation.metrics import Confusion, Errors
from id3core.learn.evaluation.plan import MANY_FOLDS, Plan
from id3core.learn.picks import Picks
from id3core.learn.settings import Settings
from id3core.learn.tree import NO_CLASS
from id3core.progress import Progress, quiet, stages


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
    def guesses(self) -> Array:
        """What is predicted without a tree: the training rows' commonest class, or their mean."""
        return self._pooled(lambda trial: np.full(len(trial.test_rows), trial.guess))

    @cached_property
    def wrong(self) -> Array:
        """The positions of the wrong predictions, with the largest errors first."""
        losses = self.experiment.target.losses(self.predicted, self.actual)
        return np.argsort(-losses, kind="stable")[: np.count_nonzero(losses)]

    @property
    def taught(self) -> float:
        return sum(trial.taught for trial in self.trials)

    @property
    def training_loss(self) -> float:
        return sum(trial.training_loss for trial in self.trials)

    @property
    def mean_nodes(self) -> float:
        return float(np.mean([size for trial in self.trials for size in trial.sizes]))

    @property
    def keeps_trees(self) -> bool:
        return self.trials[0].kept is not None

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

    # The scores of a tree that predicts classes.

    @cached_property
    def confusion(self) -> Confusion:
        return Confusion.of(self.experiment.classes, self.actual, self.predicted, self.weights)

    @property
    def accuracy(self) -> float:
        return self.confusion.accuracy

    @property
    def baseline_right(self) -> float:
        return weighed(self.guesses == self.actual, self.weights)

    @property
    def baseline(self) -> float:
        return self.baseline_right / self.tested

    @property
    def training_accuracy(self) -> float:
        return 1 - self.training_loss / self.taught

    def class_name(self, code: int) -> str | None:
        return None if code == NO_CLASS else self.experiment.classes[code]

    # The scores of a tree that predicts numbers.

    @cached_property
    def errors(self) -> Errors:
        return Errors.of(self.actual, self.predicted, self.weights)

    @cached_property
    def baseline_errors(self) -> Errors:
        return Errors.of(self.actual, self.guesses, self.weights)

    @property
    def training_rmse(self) -> float:
        return (self.training_loss / self.taught) ** 0.5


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
    experiment = experiment_on(dataset, settings, plan, test, picks)
    held_out = experiment.held_out()
    keep = len(held_out) <= MANY_FOLDS
    trials = (
        run_trial(experiment, test_rows, listener, keep=keep)
        for test_rows, listener in stages(held_out, progress, "Fold")
    )
    return Evaluation(experiment, tuple(trials))
