"""From a dataset and settings to the finished tree: prepare, grow, prune."""

import numpy as np

from id3core.data import encode
from id3core.data.dataset import Dataset
from id3core.errors import UserError
from id3core.learn import prune
from id3core.learn.grow import grow
from id3core.learn.picks import Picks
from id3core.learn.sampling import holdout
from id3core.learn.settings import Settings
from id3core.learn.tree import Tree


def fit(dataset: Dataset, settings: Settings | None = None, picks: Picks | None = None) -> Tree:
    settings = settings or Settings()
    dataset = prepare(dataset, settings)
    if settings.prune == "reduced_error":
        if len(dataset) < 2:
            raise UserError("Reduced-error pruning needs two rows or more, to set some aside.")
        training, validation = holdout(dataset.target.cells, settings.validation, settings.seed)
        tree = grow(dataset.take(training), settings, picks)
        return prune.reduced_error(tree, dataset.take(validation)).apply()
    tree = grow(dataset, settings, picks)
    if settings.prune == "chi_square":
        return prune.chi_square(tree, settings.significance).apply()
    return tree


def prepare(dataset: Dataset, settings: Settings) -> Dataset:
    """The rows and columns as the settings have them learned."""
    if not dataset.attributes or not len(dataset):
        raise UserError("A tree needs at least one row and one attribute.")
    if settings.missing == "drop" and any(column.has_missing for column in dataset.attributes):
        incomplete = np.zeros(len(dataset), bool)
        for column in dataset.attributes:
            incomplete |= column.missing
        if incomplete.all():
            raise UserError("Every row has a missing value, so dropping them leaves none.")
        dataset = dataset.take(np.flatnonzero(~incomplete))
    if settings.positive is not None:
        dataset = encode.one_against_rest(dataset, settings.positive)
    if settings.one_hot:
        dataset = encode.one_hot(dataset)
    if settings.rule_set.binary_only:
        missing_is_a_value = settings.missing == "branch"
        dataset = encode.binary(dataset, missing_is_a_value, settings.positive is not None)
    return dataset
