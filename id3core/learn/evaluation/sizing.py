"""Choose a tree's size by cross-validation: its maximum depth, or the cost of a leaf, α."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count, pairwise
from typing import Any

import numpy as np

from id3core.data.dataset import Array, Dataset
from id3core.errors import UserError
from id3core.learn.evaluation.curves import spread
from id3core.learn.evaluation.experiment import Experiment, experiment_on, rows_in
from id3core.learn.evaluation.plan import MANY_FOLDS, Plan
from id3core.learn.fit import fit
from id3core.learn.prune import pruned
from id3core.learn.prune.cost_complexity import cuts_at, weakest_links
from id3core.learn.settings import Settings
from id3core.learn.tree import Reason, Tree
from id3core.progress import Progress, quiet, stages, within
from id3core.words import listed

MOST_SIZES = 40  # of more than this, a selection is tried
EQUAL = 1e-10  # errors that differ by less than this share differ only by float noise
LARGEST_ALPHA = 9e15  # a setting must be below 2^53


class Limit:
    """A setting that limits a tree's size."""

    name: str  # in a sentence
    title: str

    def changes(self, value: Any) -> dict[str, Any]:
        """The settings that put a value in force."""
        raise NotImplementedError

    def lifted(self, settings: Settings) -> Settings:
        """The settings without this limit."""
        raise NotImplementedError

    def values(self, full: Tree) -> list[Any]:
        """One for each size that this tree can be cut to, from the smallest."""
        raise NotImplementedError

    def trees(self, full: Tree, training: Dataset, values: list[Any]) -> Iterator[Tree]:
        """For each value, the tree that it gives. `full` was grown on `training` with no limit."""
        raise NotImplementedError


class DepthLimit(Limit):
    name, title = "depth", "Depth"

    def changes(self, value: Any) -> dict[str, Any]:
        return {"max_depth": value}

    def lifted(self, settings: Settings) -> Settings:
        return settings.changing(max_depth=None)  # which is the rule set's own limit, if it has one

    def values(self, full: Tree) -> list[Any]:
        return list(range(_before_pruning(full).height + 1))

    def trees(self, full: Tree, training: Dataset, values: list[Any]) -> Iterator[Tree]:
        grown = _before_pruning(full)
        validation = full.pruning.validation if full.pruning else None
        for depth in values:
            if depth >= grown.height:
                yield full
            elif full.settings.rule_set.mixed_leaf == "majority":
                yield pruned(grown.cut(grown.depth == depth, Reason.MAX_DEPTH), validation)
            else:  # a cut makes majority leaves, so it would give another tree
                yield fit(training, full.settings.changing(max_depth=depth))


def _before_pruning(tree: Tree) -> Tree:
    """Unlike `Tree.grown`, it also has the splits that stopping early refused."""
    return tree.pruning.grown if tree.pruning else tree


class LeafCost(Limit):
    name = title = "α"

    def changes(self, value: Any) -> dict[str, Any]:
        return {"prune": "cost_complexity", "alpha": value}

    def lifted(self, settings: Settings) -> Settings:
        return settings.changing(prune="none", alpha=Settings.alpha)

    def values(self, full: Tree) -> list[Any]:
        """Each subtree is the cheapest for a range of α. These are from the middles of those."""
        alphas = np.unique(weakest_links(full)[:, 0].clip(0))
        alphas = alphas[(alphas > 0) & np.isfinite(alphas)]
        starts = alphas[np.diff(alphas, prepend=0) > alphas * 1e-9].tolist()
        if not starts:
            return [0.0]
        ends = [*starts, 4 * starts[-1]]  # the root's range has no end
        values = [0.0, *(_round_middle(low, high) for low, high in pairwise(ends))]
        if values[-1] > LARGEST_ALPHA:
            raise UserError(
                "The squared errors of this target are too large for α. Choose the depth, or give "
                "the target in larger units."
            )
        return values[::-1]

    def trees(self, full: Tree, training: Dataset, values: list[Any]) -> Iterator[Tree]:
        links = weakest_links(full)
        nodes = links[:, 1].astype(np.intp)
        for alpha in values:
            cut, _ = cuts_at(full, links, alpha)
            yield full.cut(nodes[cut])


def _round_middle(low: float, high: float) -> float:
    """Breiman's geometric mean of two values of α, with as few digits as stay between them.

    >>> _round_middle(1, 2), _round_middle(1.01, 1.03)
    (1.4, 1.02)
    """
    middle = math.sqrt(low) * math.sqrt(high)
    roundings = (float(f"{middle:.{digits}g}") for digits in count(2))
    return next(each for each in roundings if low * (1 + 1e-10) < each < high * (1 - 1e-10))


LIMITS: dict[str, Limit] = {"depth": DepthLimit(), "alpha": LeafCost()}


@dataclass(frozen=True, eq=False)
class SizeChoice:
    """Arrays have an entry for each value that was tried, from the smallest tree."""

    limit: Limit
    experiment: Experiment  # the cross-validation, without the limit
    rows_apart: int  # those of a holdout, which were not used
    possible: int  # how many sizes there are to try
    values: list[Any]
    leaves: Array  # of the tree that is grown on all the rows
    losses: Array  # folds × values: the mistakes, or the sum of squared errors
    fold_rows: Array

    @property
    def errors(self) -> Array:
        """The error rate, or the mean squared error, over all the folds."""
        return self.losses.sum(0) / self.fold_rows.sum()

    @property
    def fold_errors(self) -> Array:
        return self.losses / self.fold_rows[:, None]

    @property
    def deviations(self) -> Array:
        """The sample standard deviation of the folds' errors. A fold counts by its rows."""
        folds = len(self.fold_rows)
        squares = np.average((self.fold_errors - self.errors) ** 2, 0, self.fold_rows)
        return np.sqrt(squares * folds / (folds - 1))

    @property
    def standard_errors(self) -> Array:
        return self.deviations / math.sqrt(len(self.fold_rows))

    @property
    def best(self) -> int:
        """The position of the lowest error. A tie goes to the smaller tree."""
        return self._first_within(self.errors.min())

    @property
    def bound(self) -> float:
        return float(self.errors[self.best] + self.standard_errors[self.best])

    @property
    def simplest(self) -> int:
        """The one-standard-error rule: the smallest tree whose error is within the bound."""
        return self._first_within(self.bound)

    def _first_within(self, error: float) -> int:
        return int(np.argmax(self.errors <= error * (1 + EQUAL)))

    def changes(self, position: int) -> dict[str, Any]:
        return self.limit.changes(self.values[position])


def choose_size(
    dataset: Dataset,
    settings: Settings | None = None,
    by: str = "depth",
    plan: Plan | None = None,
    progress: Progress = quiet,
) -> SizeChoice:
    """If the plan has a holdout, the folds are made from its training rows alone."""
    if by not in list(LIMITS):
        raise UserError(f"A size cannot be chosen by “{by}”. The choices are {listed([*LIMITS])}.")
    limit = LIMITS[by]
    asked = experiment_on(dataset, limit.lifted((settings or Settings()).suited(dataset)), plan)
    if asked.plan.per_class:
        raise UserError("A size is chosen for one tree, and here there is a tree per class.")
    experiment = _cross_validation(asked)
    whole = experiment.dataset
    if experiment.plan.noise:
        whole = experiment.training_set(np.arange(len(whole)))
    held_out = experiment.held_out()
    full = fit(whole, experiment.settings, None, within(progress, 0, 0.1))
    possible = limit.values(full)
    values = [possible[at] for at in spread(len(possible), MOST_SIZES)]
    leaves = [tree.leaves for tree in limit.trees(full, whole, values)]

    losses: list[list[float]] = []
    fold_rows = []
    for test_rows, listener in stages(held_out, within(progress, 0.1, 1), "Fold"):
        training, test = experiment.parts(experiment.training_rows(test_rows), test_rows)
        full = fit(training, experiment.settings, None, listener)
        losses.append([])
        for tree in limit.trees(full, training, values):
            listener(1, "Testing each size")
            losses[-1].append(experiment.loss_of(tree, test))
        fold_rows.append(rows_in(test))
    apart = len(asked.dataset) - len(whole)
    arrays = map(np.array, (leaves, losses, fold_rows))
    return SizeChoice(limit, experiment, apart, len(possible), values, *arrays)


def _cross_validation(asked: Experiment) -> Experiment:
    """The plan's own folds if there are not too many, or else the usual ones."""
    held_out, plan = asked.held_out(), asked.plan
    if 1 < len(held_out) <= MANY_FOLDS:
        return asked
    usual = replace(asked, plan=Plan(noise=plan.noise, seed=plan.seed))
    if len(held_out) > 1:
        return usual
    training = asked.dataset.take(asked.training_rows(held_out[0]))
    return replace(usual, dataset=training, scored=training)
