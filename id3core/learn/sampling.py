"""Seeded samples that keep each class's share, and seeded label noise."""

import numpy as np

from id3core.data.dataset import Array


def shuffled_by_class(classes: Array, seed: int) -> Array:
    """The rows, class by class, in a random order within each class."""
    rows = np.random.default_rng(seed).permutation(len(classes))
    return rows[np.argsort(classes[rows], kind="stable")]


def holdout(classes: Array, share: float, seed: int) -> tuple[Array, Array]:
    """The rows kept and the rows held out, each in file order. Needs two rows or more."""
    size = min(max(round(share * len(classes)), 1), len(classes) - 1)
    evenly_spaced = ((np.arange(size) + 0.5) * len(classes) / size).astype(np.intp)
    held = np.zeros(len(classes), bool)
    held[shuffled_by_class(classes, seed)[evenly_spaced]] = True
    return np.flatnonzero(~held), np.flatnonzero(held)


def folds(classes: Array, count: int, seed: int) -> list[Array]:
    """Each fold's rows, in file order. The rows go to the folds in turn.

    >>> [len(fold) for fold in folds(np.array([0, 0, 0, 1, 1]), 2, seed=0)]
    [3, 2]
    """
    rows = shuffled_by_class(classes, seed)
    return [np.sort(rows[first::count]) for first in range(count)]


def subsample(classes: Array, share: float, seed: int) -> Array:
    """Some of the rows, in file order. A larger share holds every row of a smaller one."""
    rows = shuffled_by_class(classes, seed)
    sizes, own = np.bincount(classes), classes[rows]
    way_through_class = (np.arange(len(rows)) - (sizes.cumsum() - sizes)[own] + 0.5) / sizes[own]
    size = max(round(share * len(rows)), min(2, len(rows)))
    return np.sort(rows[np.argsort(way_through_class, kind="stable")[:size]])


def with_noise(classes: Array, share: float, seed: int) -> Array:
    """This share of the classes changed, each to another that occurs. More noise only adds."""
    present, position = np.unique(classes, return_inverse=True)
    if len(present) < 2:
        return classes
    random = np.random.default_rng([seed, 1])  # apart from the stream that picks the rows
    changed = random.permutation(len(classes))[: round(share * len(classes))]
    position[changed] += random.integers(1, len(present), len(classes))[changed]
    return present[position % len(present)]
