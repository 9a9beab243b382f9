"""From a dataset and settings to the finished tree: prepare, grow, prune."""

from dataclasses import replace

import numpy as np

from id3core.data import encode
from id3core.data.dataset import Dataset
from id3core.errors import UserError
from id3core.learn.grow import grow
from id3core.learn.picks import Picks
from id3core.learn.prune import chosen_pruners, needs_validation, pruned
from id3core.learn.sampling import holdout
from id3core.learn.settings import Settings
from id3core.learn.tree import Tree
from id3core.progress import Progress, quiet


def fit(
    dataset: Dataset,
    settings: Settings | None = None,
    picks: Picks | None = None,
    progress: Progress = quiet,
) -> Tree:
    settings = (settings or Settings()).suited(dataset)
    dataset = counting(dataset)
    prepared = prepare(dataset, settings)
    training, validation = set_aside(prepared, settings)
    grown = grow(training, settings, picks, progress)
    return pruned(replace(grown, dropped=len(dataset) - len(prepared)), validation)


def prepare(dataset: Dataset, settings: Settings) -> Dataset:
    """The rows and columns as the settings have them learned."""
    dataset, settings = counting(dataset), settings.suited(dataset)
    if not dataset.attributes or not len(dataset):
        raise UserError("A tree needs at least one row and one attribute.")
    dataset = settings.policy.rows_kept(dataset)
    if settings.positive is not None:
        dataset = encode.one_against_rest(dataset, settings.positive)
    if settings.one_hot:
        dataset = encode.one_hot(dataset)
    if settings.rule_set.binary_only:
        dataset = encode.binary(dataset, settings.policy.own_branch, settings.positive is not None)
    return dataset


def counting(dataset: Dataset) -> Dataset:
    """Without the rows of weight 0, which stand for no example."""
    if dataset.weights is None or dataset.weights.all():
        return dataset
    return dataset.take(np.flatnonzero(dataset.weights))


def set_aside(dataset: Dataset, settings: Settings) -> tuple[Dataset, Dataset | None]:
    """The rows to grow on, and any that pruning needs: those named, or else a random share."""
    if not needs_validation(settings):
        return dataset, None
    if named := named_validation(dataset, settings):
        return dataset, named
    if len(dataset) < 2:
        raise UserError(
            "Pruning by validation needs two rows or more, so that some can be held out."
        )
    training, held = holdout(settings.target.strata(dataset), settings.validation, settings.seed)
    return dataset.take(training), dataset.take(held)


def named_validation(dataset: Dataset, settings: Settings) -> Dataset | None:
    """The student's own validation rows, with their classes coded as the prepared dataset's."""
    named = dataset.validation
    return None if named is None else _in_classes_of(dataset, named, settings)


def _in_classes_of(prepared: Dataset, rows: Dataset, settings: Settings) -> Dataset:
    """Any class that training never saw comes after those that it did."""
    target = rows.target
    if not prepared.classes:
        return rows
    if settings.positive is not None:
        rest, positive = prepared.classes
        target = replace(target, values=[n if n == positive else rest for n in target.domain])
    classes = tuple(dict.fromkeys([*prepared.classes, *target.domain]))
    cells = encode.recode(target, classes)
    return replace(rows, target=replace(prepared.target, cells=cells, values=classes))


def pruned_as_given(tree: Tree, validation: Dataset | None) -> Tree:
    """A tree that was not grown here, judged only by the pruner that its settings choose."""
    if validation is not None:
        validation = _in_classes_of(tree.dataset, validation, tree.settings)
    elif needs_validation(tree.settings):
        raise UserError(
            "This pruning method needs validation rows, because your tree may have been trained "
            "on all the rows of the table."
        )
    return pruned(tree, validation, chosen_pruners(tree.settings))
